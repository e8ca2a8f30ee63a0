WITH nn_inputs AS MATERIALIZED (
  SELECT raw, start, stop, low, high, blank FROM ${schema}.nn_version_input WHERE version = ${version} ORDER BY j
)
SELECT nn_rows.*, nn_input
FROM (${rows}) AS nn_rows,
  LATERAL (
    SELECT ARRAY(SELECT
      ${ramp}
      FROM nn_inputs AS s) AS nn_input
    FROM (SELECT
      ${raw} AS nn_numbers
      OFFSET 0) AS nn_read
    OFFSET 0) AS nn_encoded
