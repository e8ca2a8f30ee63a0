-- Each document in windows of ids, with the id that follows each. Training cuts it end to end. Scoring
-- goes on by half a window, so that no token is short of history; one that was scored has no target.
SELECT key, ordinal, split, start AS pos,
       array_agg(CAST(earlier AS DOUBLE PRECISION) ORDER BY pos) AS input,
       array_agg(CASE WHEN start = 0 OR pos > start + ${context} - stride THEN CAST(id AS REAL) END ORDER BY pos) AS targets
FROM (
  SELECT *, pos - 1 - mod(pos - 1, stride) - back * stride AS start
  FROM (
    SELECT key, ordinal, split, pos, id, lag(id, 1, 0) OVER (PARTITION BY key ORDER BY pos) AS earlier,
           CASE split WHEN 'train' THEN ${context} ELSE CAST(ceil(${context} / 2.0) AS INTEGER) END AS stride
    FROM (
      SELECT key, ordinal, split, pos, coalesce(known.id, 2) AS id
      FROM (SELECT key, ordinal, split, generate_subscripts(content, 1) AS pos, unnest(content) AS token FROM ${records} AS records) AS tokens
      LEFT JOIN ${schema}.nn_version_label AS known ON known.version = ${version} AND known.label = token
      UNION ALL
      SELECT key, ordinal, split, array_length(content, 1) + 1, 1 FROM ${records} AS records
    ) AS ids
  ) AS pairs, generate_series(0, 1) AS windows (back)
) AS placed
WHERE start >= 0 AND pos <= start + ${context}
GROUP BY key, ordinal, split, start, stride
HAVING start = 0 OR max(pos) > start + ${context} - stride
