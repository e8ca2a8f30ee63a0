(
  SELECT *, ${schema}.nn_answer(nn_scorer.network, ${schema}.nn_inputs(nn_scorer.encoder, nn_changed, nn_strings, nn_vectors)).nn_value AS nn_value
  FROM (
    SELECT nn_row, nn_strings, nn_vectors, column_name, changed_number,
      ${anomaly/changed_numbers.sql} AS nn_changed
    FROM nn_explained, (
      ${anomaly/alternatives.sql}
    )
    WHERE nn_net.task = 'anomaly'
  ), (FROM ${schema}.nn_scorer(model, NULL))
)
