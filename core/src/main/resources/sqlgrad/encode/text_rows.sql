SELECT * FROM (
  SELECT key, ordinal, recency, ${schema}.nn_tokens(document, ${tokenizer}) AS content FROM ${source} AS source OFFSET 0
) AS documents
WHERE ${schema}.nn_width(content) > 0
