SELECT *, nn_answer.*
FROM (SELECT *, nn_scorer.network AS nn_net, ${schema}.nn_answer(nn_scorer, nn_numbers, nn_texts, nn_elements) AS nn_answer FROM ${rows})
