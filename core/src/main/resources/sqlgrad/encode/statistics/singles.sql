-- The candidates of one column: the cell of each raw number, and the exact value of a number that recurs. With many
-- classes or columns, only those that might be codes.
SELECT CAST(row_number() OVER (ORDER BY first + part, is_exact, outcome) AS INTEGER) AS statistic, feature, CAST(first + part AS INTEGER) AS raw,
       CAST(NULL AS INTEGER) AS other_raw, CASE WHEN is_exact = 1 THEN ${encode/salt.sql} END AS salt, outcome, is_digest
FROM (
  SELECT f.feature, column_name, first, width, CASE WHEN salt IS NULL THEN 0 ELSE 1 END AS is_digest,
         CASE WHEN kind = 'category' OR distinct_values <= 4 THEN 0
              WHEN 2 * distinct_values <= sampled OR (fractions = 0 AND ${encode/recurs.sql}) THEN 1 ELSE 0 END AS recurs,
         CASE WHEN distinct_values > 24 AND (kind = 'category' OR (kind = 'number' AND fractions = 0)) THEN 1 ELSE 0 END AS may_be_code
  FROM ${schema}.nn_version_feature AS f JOIN ${profile} AS p ON p.feature = f.feature
  WHERE version = ${version} AND kind NOT IN ('unused', 'text')
) AS features
CROSS JOIN LATERAL generate_series(0, width - 1) AS parts (part)
CROSS JOIN generate_series(0, 1) AS kinds (is_exact)
CROSS JOIN (SELECT outcome, count(*) OVER () AS outcomes FROM ${outcomes} AS o GROUP BY outcome) AS each_outcome
CROSS JOIN (
  ${train/input_kind.sql}
) AS facts
WHERE (is_exact = 0 OR (part = 0 AND recurs = 1))
  AND (is_digest = 1 OR (input_kind = 'table' AND (outcomes = 1 OR may_be_code = 1)))
