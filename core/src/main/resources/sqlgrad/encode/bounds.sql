-- The features that read one value. A number is far outside the training range if it is further than that is wide.
SELECT feature, column_name, kind, spelling, categories, folded, salt, 2 * lowest - highest AS far_below, 2 * highest - lowest AS far_above
FROM ${schema}.nn_version_feature LEFT JOIN (
  SELECT raw, min(start) AS lowest, max(stop) AS highest FROM ${schema}.nn_version_input WHERE version = ${version} AND role = 'bin' GROUP BY raw
) AS bins ON raw = first
WHERE version = ${version} AND kind NOT IN ('unused', 'vector', 'text')
