-- TOP keeps the text from being tokenised once more for the filter.
SELECT key, ordinal, recency, content, ${schema}.nn_fingerprint(content) AS fingerprint, CAST(NULL AS VARCHAR) AS answer
FROM ${source} AS source CROSS APPLY (SELECT TOP (1) ${schema}.nn_tokens(document, ${tokenizer}) AS content) AS tokenised
WHERE ${schema}.nn_width(content) > 0
