-- SQL statements with the same tokens count once, so that repeats neither slow training nor drown the rest.
SELECT CAST(min(ordinal) AS VARCHAR) ${binary} AS key, min(ordinal) AS ordinal, min(recency) AS recency, min(document) AS document
FROM ${statements} AS statements WHERE ${tokenizer} = 'sql'
GROUP BY tokens ${binary}
UNION ALL
SELECT key, ordinal, recency, document FROM ${source} AS source WHERE ${tokenizer} <> 'sql'
