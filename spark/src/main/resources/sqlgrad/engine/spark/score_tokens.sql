${texts}
|> EXTEND nn_fence(nn_ids(${vocabulary}.labels, nn_tokens)) AS ids
|> SELECT nn_key, inline(${windows}(ids, nn_tokens, ${context}))
${network}, nn_key, start, words, targets
|> SELECT nn_key, start, posexplode(arrays_zip(words, targets, ${lines})) AS (k, cell)
|> SELECT nn_key, start + k + 1 AS pos, inline(array(cell)) AS (token, id, logits)
|> WHERE id IS NOT NULL
|> SELECT nn_key, pos, coalesce(token, '</s>') AS token, id <> 2 AS known,
          float(logits[int(id)] - nn_log_sum_exp(logits)) AS log_p, ${vocabulary}.labels[nn_best(logits)] AS expected
