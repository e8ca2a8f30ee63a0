-- The same for a column of digests, whose statistic has counted all the rows.
SELECT h.feature, 'rare' AS measure, 0 AS bucket, floor(0.5 + h.n * share) AS n
FROM (SELECT statistic, sum(CASE WHEN key_rows = 3 THEN n ELSE 0 END) / sum(n) AS share FROM ${gaps} AS gaps GROUP BY statistic) AS shares
JOIN (
  SELECT feature, min(statistic) AS statistic FROM ${schema}.nn_version_input
  WHERE version = ${version} AND other_raw IS NULL AND feature IN (SELECT feature FROM ${schema}.nn_version_feature WHERE version = ${version} AND salt IS NOT NULL) GROUP BY feature
) AS keyed ON keyed.statistic = shares.statistic
JOIN ${schema}.nn_version_histogram AS h ON version = ${version} AND h.feature = keyed.feature AND measure = 'rows'
