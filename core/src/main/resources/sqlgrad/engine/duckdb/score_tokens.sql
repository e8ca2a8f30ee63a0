SELECT nn_key, pos, token, known, (nn_logits[nn_id + 1] - nn_top - ln(list_sum(nn_odds)))::FLOAT AS log_p,
       labels[list_position(nn_logits, nn_top)] AS expected
FROM (
  SELECT *, list_transform(nn_logits, lambda nn_x: exp(nn_x - nn_top)) AS nn_odds
  FROM (
    SELECT *, list_max(nn_logits) AS nn_top
    FROM (
      SELECT nn_key, pos, token, nn_id, nn_id <> 2 AS known, labels, ${schema}.nn_output(layers, [nn_window])[1] AS nn_logits
      FROM (
        SELECT nn_key, generate_subscripts(nn_ids, 1)::INTEGER AS pos, unnest(nn_tokens || ['</s>']) AS token, unnest(nn_ids) AS nn_id,
               unnest(list_transform(range(1, len(nn_ids) + 1), lambda nn_p:
                 list_transform(range(nn_p - nn_context, nn_p), lambda nn_q: if(nn_q < 1, 0, nn_ids[nn_q])::FLOAT))) AS nn_window
        FROM (
          SELECT nn_key, nn_tokens, nn_net.layers[1].inputs AS nn_context, ${schema}.nn_token_ids(nn_net, nn_tokens) || [1] AS nn_ids
          FROM (${texts}), nn_net
        )
      ), nn_net
    )
  )
)
