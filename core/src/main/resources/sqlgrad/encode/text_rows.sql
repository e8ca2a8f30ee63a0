SELECT *, ${schema}.nn_fingerprint(content) AS fingerprint, CAST(NULL AS VARCHAR) AS answer FROM (
  SELECT key, ordinal, recency, ${schema}.nn_tokens(document, ${tokenizer}) AS content FROM ${source} AS source OFFSET NULL
) AS documents
WHERE ${schema}.nn_width(content) > 0
