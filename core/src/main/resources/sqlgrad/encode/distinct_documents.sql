-- SQL statements with the same tokens count once, so that repeats neither slow training nor drown the rest.
SELECT CAST(min(ordinal) AS VARCHAR) ${binary} AS key, min(ordinal) AS ordinal, min(recency) AS recency, min(document) AS document
FROM (
  SELECT min(ordinal) AS ordinal, min(recency) AS recency, min(document) AS document FROM ${source} AS source
  WHERE ${tokenizer} = 'sql' GROUP BY document COLLATE "C"
) AS texts
GROUP BY ${schema}.nn_tokens(document, 'sql') ${binary}
UNION ALL
SELECT key, ordinal, recency, document FROM ${source} AS source WHERE ${tokenizer} <> 'sql'
