${relation} AS source
CROSS APPLY ${schema}.nn_answer(${model}, ${signature},
  ${numbers},
  ${texts},
  ${elements}) AS nn_answer
