SELECT * EXCLUDE (nn_parts), ${schema}.nn_locate(nn_parts, nn_raw) AS nn_cell
FROM (
  SELECT *, ${schema}.nn_raw_numbers(nn_parts, ${numbers}, ${texts}) AS nn_raw
  FROM (
    ${rows}
  ), (SELECT (${engine/duckdb/encoder.sql}).parts AS nn_parts)
)
