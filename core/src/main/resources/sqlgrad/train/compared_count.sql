SELECT count(*) AS counted FROM ${records} AS records
