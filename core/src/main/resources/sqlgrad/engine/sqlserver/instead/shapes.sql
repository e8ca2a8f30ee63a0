-- One statement of each shape, so that repeats neither slow training nor drown the rest.
SELECT min(nn_first) AS nn_first, min(nn_text) AS nn_text, min(nn_recency) AS nn_recency
FROM (
  SELECT min(n) AS nn_first, min(nn_text) AS nn_text, min(nn_recency) AS nn_recency
  FROM (SELECT row_number() OVER (ORDER BY ${order}) AS n, ${text} AS nn_text, ${recency} AS nn_recency FROM ${source} AS source) AS numbered
  GROUP BY nn_text COLLATE "C"
) AS texts
-- A function's text has the database's collation, which may ignore case and accents.
GROUP BY ${schema}.nn_tokens(nn_text, 'sql') ${binary}
