SELECT DISTINCT shape, token_digest, tokens FROM ${runs} AS runs WHERE who IS NOT NULL AND ${tokenizer} LIKE 'sql%'
