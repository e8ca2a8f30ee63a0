SELECT nn_key, pos, token, nn_id <> 2 AS known,
       (nn_logits[nn_id + 1] - nn_top - ln(list_sum(list_transform(nn_logits, lambda nn_x: exp(nn_x - nn_top)))))::FLOAT AS log_p,
       labels[list_position(nn_logits, nn_top)] AS expected
FROM (
  SELECT *, list_max(nn_logits) AS nn_top
  FROM (
    SELECT nn_key, labels, unnest(nn_window.places)::INTEGER AS pos, unnest(nn_window.tokens) AS token, unnest(nn_window.ids) AS nn_id,
           unnest(${schema}.nn_output(layers, nn_window.input, FALSE)[-len(nn_window.ids):]) AS nn_logits
    FROM (
      -- A window for each run of positions that are predicted in the same one.
      SELECT nn_key, unnest(list_transform(nn_firsts, lambda nn_first, nn_k: {
               places: range(nn_first, coalesce(nn_firsts[nn_k + 1], len(nn_ids) + 1)),
               tokens: list_select(nn_words, range(nn_first, coalesce(nn_firsts[nn_k + 1], len(nn_ids) + 1))),
               ids: list_select(nn_ids, range(nn_first, coalesce(nn_firsts[nn_k + 1], len(nn_ids) + 1))),
               input: ${schema}.nn_window(nn_ids, ${schema}.nn_window_start(inputs, sequences, nn_first), coalesce(nn_firsts[nn_k + 1] - 1, len(nn_ids)))
             })) AS nn_window
      FROM (
        SELECT nn_key, inputs, sequences, nn_tokens || ['</s>'] AS nn_words, ${schema}.nn_token_ids(labels, nn_tokens) || [1] AS nn_ids,
               [1] || if(sequences, range(inputs + 1, len(nn_tokens) + 2, (inputs + 1) // 2), range(2, len(nn_tokens) + 2)) AS nn_firsts
        FROM (${texts}), nn_net
      )
    ), nn_net
  )
)
