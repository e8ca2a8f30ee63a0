nn_parts AS MATERIALIZED (
  -- Joining nothing to a list takes it out of TOAST, once.
  SELECT raw, place, kind, part, spelling, categories || '{}' AS categories, folded || '{}' AS folded, salt, knots FROM (
    ${encode/parts.sql}
  ) AS parts LEFT JOIN (${encode/lookup/knots.sql}) AS bins USING (raw) ORDER BY raw
),
nn_ramps AS MATERIALIZED (SELECT raw, start, stop, low, high, blank FROM ${schema}.nn_version_input WHERE version = ${version} AND statistic IS NULL ORDER BY j),
nn_statistics AS MATERIALIZED (
  SELECT raw, other_raw, salt, statistic, start, stop, low, high, blank FROM ${schema}.nn_version_input WHERE version = ${version} AND statistic > 0 ORDER BY j
),
nn_lookups AS MATERIALIZED (
  SELECT ARRAY(SELECT unnest(entries || fold_entries) FROM (SELECT * FROM ${schema}.nn_version_input WHERE version = ${version} AND statistic > 0 ORDER BY j) AS s) AS entries,
         (SELECT pieces || '{}' FROM ${schema}.nn_version_feature WHERE version = ${version} AND pieces IS NOT NULL) AS pieces
)
