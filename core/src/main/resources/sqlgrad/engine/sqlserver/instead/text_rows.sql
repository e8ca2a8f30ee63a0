-- TOP keeps the text from being tokenised once more for the filter.
SELECT key, ordinal, recency, content
FROM ${source} AS source CROSS APPLY (SELECT TOP (1) ${schema}.nn_tokens(document, ${tokenizer}) AS content) AS tokenised
WHERE ${schema}.nn_width(content) > 0
