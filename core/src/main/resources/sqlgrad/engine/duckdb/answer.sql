SELECT *, nn_answer.*
FROM (
  SELECT *, ${schema}.nn_answer(nn_net, nn_input) AS nn_answer
  FROM (SELECT *, nn_scorer.network AS nn_net, ${schema}.nn_inputs(nn_scorer.encoder, nn_numbers, nn_texts, nn_elements) AS nn_input FROM ${rows})
)
