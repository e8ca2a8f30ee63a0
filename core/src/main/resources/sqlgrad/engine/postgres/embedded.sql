LATERAL (
  SELECT ${schema}.nn_pack(nn_logits)::real[] AS nn_embedding FROM ${schema}.nn_answer(${model}, ${signature},
    ${numbers},
    ${texts},
    ${elements}, TRUE)) AS nn_hidden
