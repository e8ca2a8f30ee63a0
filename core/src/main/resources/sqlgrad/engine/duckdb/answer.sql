(
  SELECT *, nn_answer.* FROM (
    SELECT *, ${schema}.nn_answer(nn_scorer,
      ${numbers},
      ${texts},
      ${elements}) AS nn_answer
    FROM ${relation} AS source, ${schema}.nn_scorer(${model}, ${signature}))
) AS source
