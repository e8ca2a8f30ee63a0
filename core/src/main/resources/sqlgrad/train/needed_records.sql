SELECT records.* FROM ${records} AS records LEFT JOIN ${needed_keys} AS needed ON needed_key = key WHERE split <> 'train' OR needed_key IS NOT NULL
