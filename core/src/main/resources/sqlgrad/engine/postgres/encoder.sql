nn_parts AS MATERIALIZED (
  -- Joining nothing to the list takes it out of TOAST, once.
  SELECT place, kind, part, spelling, categories || '{}' AS categories, folded || '{}' AS folded FROM (
    ${encode/parts.sql}
  ) AS parts ORDER BY raw
),
nn_ramps AS MATERIALIZED (SELECT raw, start, stop, low, high, blank FROM ${schema}.nn_version_input WHERE version = ${version} ORDER BY j)
