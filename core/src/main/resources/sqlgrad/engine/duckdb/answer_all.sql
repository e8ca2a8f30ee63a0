(
  WITH nn_rows AS (FROM ${engine/duckdb/with_cells.sql}, ${schema}.nn_scorer(${model}, ${signature}))
  SELECT *, nn_net.threshold AS nn_threshold,
    ${score/bounds.sql}
  FROM ${answers}
) AS source
