${relation} AS source,
  ${schema}.nn_answer(${model}, ${signature},
    ${numbers},
    ${texts},
    ${elements}) AS nn_answer
