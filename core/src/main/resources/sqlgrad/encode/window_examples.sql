-- Each token, and the end of each document, with the ids that come before it.
SELECT key, ordinal, split, pos, input, ARRAY[target] AS targets
FROM (
  SELECT key, ordinal, split, pos, target,
         array_agg(CAST(target AS DOUBLE PRECISION)) OVER (
           PARTITION BY key ORDER BY pos ROWS BETWEEN ${context} PRECEDING AND 1 PRECEDING
         ) AS input
  FROM (
    SELECT key, ordinal, split, pos,
           CAST(CASE WHEN pos < 1 THEN 0 WHEN token IS NULL THEN 1 ELSE coalesce(known.id, 2) END AS REAL) AS target
    FROM (
      SELECT key, ordinal, split, generate_subscripts(content, 1) AS pos, unnest(content) AS token
      FROM ${records} AS records
      UNION ALL
      SELECT key, ordinal, split, CASE WHEN edge = 1 THEN array_length(content, 1) + 1 ELSE edge END, NULL
      FROM ${records} AS records, generate_series(1 - ${context}, 1) AS edges (edge)
    ) AS tokens
    LEFT JOIN ${schema}.nn_version_label AS known ON known.version = ${version} AND known.label = token
  ) AS ids
) AS windows
WHERE pos >= 1
