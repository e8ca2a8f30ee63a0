(
  WITH nn_rows AS (FROM ${engine/duckdb/with_cells.sql}, ${schema}.nn_scorer(${model}, ${signature}))
  ${answers}
) AS source
