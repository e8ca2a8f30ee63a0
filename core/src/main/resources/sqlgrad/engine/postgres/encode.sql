WITH ${engine/postgres/encoder.sql}
SELECT nn_rows.*, nn_input
FROM (
  ${rows}
) AS nn_rows,
LATERAL (SELECT ${engine/postgres/row_inputs.sql} AS nn_input OFFSET 0) AS nn_encoded
