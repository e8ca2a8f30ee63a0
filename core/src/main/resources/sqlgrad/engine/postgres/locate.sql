SELECT nn_rows.*, nn_raw, ${schema}.nn_locate(${e_kinds}, ${e_knots}, nn_raw) AS nn_cell
FROM (
  ${rows}
) AS nn_rows, ${schema}.nn_encoder(${version}, FALSE) AS nn_encoder, ${engine/postgres/raw_numbers.sql} AS nn_raw
-- It always holds, and lets the planner scan the rows in parallel.
WHERE num_nulls(nn_encoder.places, nn_rows.key) IS NOT NULL
