SELECT nn_key, scored.* FROM (${rows}) AS nn_texts, ${schema}.nn_score_tokens(${model}, nn_tokens) AS scored
