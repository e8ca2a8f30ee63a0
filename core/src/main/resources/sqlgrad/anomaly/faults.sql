-- The ways to spoil one cell, numbered from 0: to empty it, to give it a category that no row has, or to put it
-- at or beyond either end of its range. That is the hardest to learn, so it is listed four times.
WITH singles AS (
  SELECT feature, first, kind, row_number() OVER (ORDER BY first) AS place, count(*) OVER () AS places
  FROM ${schema}.nn_version_feature WHERE version = ${version} AND kind NOT IN ('unused', 'vector')
),
bins AS (
  SELECT raw, min(stop) AS inner_low, max(start) AS inner_high FROM ${schema}.nn_version_input WHERE version = ${version} AND role = 'bin' GROUP BY raw
),
faults (feature, fault, lowest, highest) AS (
  SELECT feature, 'missing', 0e0, 0e0 FROM singles
  UNION ALL
  SELECT feature, 'unseen', 0, 0 FROM singles WHERE kind = 'category'
  UNION ALL
  SELECT feature, 'wild', CASE WHEN start < inner_low THEN 2 * start - stop ELSE inner_high END, CASE WHEN start < inner_low THEN inner_low ELSE 2 * stop - start END
  FROM ${schema}.nn_version_input JOIN bins USING (raw), generate_series(1, 4) AS copies
  WHERE version = ${version} AND role = 'trend' AND (stop <= inner_low OR start >= inner_high) AND high - low < 3.5
)
SELECT row_number() OVER (ORDER BY feature, fault, lowest) - 1 AS fault_number, feature AS spoilt, CAST(place AS INTEGER) AS place, fault, lowest, highest
FROM faults JOIN singles USING (feature)
