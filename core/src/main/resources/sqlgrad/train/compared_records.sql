(SELECT * FROM ${records} AS records WHERE split <> 'train')
