WITH nn_encoder AS MATERIALIZED (SELECT * FROM ${schema}.nn_encoder(${version}))
SELECT nn_rows.*, (
  SELECT
    ${engine/postgres/row_inputs.sql}::real[]
  FROM ${engine/postgres/raw_numbers.sql} AS nn_raw) AS nn_input
FROM (
  ${rows}
) AS nn_rows
