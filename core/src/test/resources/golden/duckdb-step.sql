-- Steps 0 to 0. Each round of the recursion turns one row of weights into the next.
-- A matrix is a list of its rows. In the formulas, · is the matrix product and * is elementwise.
WITH RECURSIVE
  batches AS MATERIALIZED (
    SELECT step, number, input, len(input) AS batch, len(input[1]) AS length, list_count(targets) AS counted,
           list_transform(targets, lambda target: coalesce(target, -1)) AS target
    FROM (
      SELECT step, batch AS number, list(input ORDER BY position) AS input, flatten(list(targets ORDER BY position)) AS targets
      FROM "temp"."nn_example"
      JOIN "temp"."nn_place" USING (example)
      JOIN (
        SELECT batch, 0 + place AS step FROM "temp"."nn_order" WHERE step BETWEEN 0 AND 0
      ) USING (batch)
      GROUP BY step, batch
    )
  ),
  state AS (
    SELECT 0::BIGINT AS step, 0::BIGINT AS examples, 0::FLOAT AS loss, 0::FLOAT AS last_rate,
      list(elements ORDER BY i ASC) FILTER (layer = 0 AND parameter = 'embedding' AND slot = 'value') AS layer0_embedding,
      list(elements ORDER BY i ASC) FILTER (layer = 0 AND parameter = 'embedding' AND slot = 'velocity') AS layer0_embedding_velocity,
      list(elements ORDER BY i ASC) FILTER (layer = 1 AND parameter = 'weight' AND slot = 'value') AS layer1_weight,
      list(elements ORDER BY i ASC) FILTER (layer = 1 AND parameter = 'weight' AND slot = 'velocity') AS layer1_weight_velocity,
      list(elements[1] ORDER BY i ASC) FILTER (layer = 1 AND parameter = 'bias' AND slot = 'value') AS layer1_bias,
      list(elements[1] ORDER BY i ASC) FILTER (layer = 1 AND parameter = 'bias' AND slot = 'velocity') AS layer1_bias_velocity,
      list(elements ORDER BY i ASC) FILTER (layer = 2 AND parameter = 'weight' AND slot = 'value') AS layer2_weight,
      list(elements ORDER BY i ASC) FILTER (layer = 2 AND parameter = 'weight' AND slot = 'velocity') AS layer2_weight_velocity,
      list(elements[1] ORDER BY i ASC) FILTER (layer = 2 AND parameter = 'bias' AND slot = 'value') AS layer2_bias,
      list(elements[1] ORDER BY i ASC) FILTER (layer = 2 AND parameter = 'bias' AND slot = 'velocity') AS layer2_bias_velocity,
      0e0 AS total_loss
    FROM "main".nn_checkpoint
    WHERE version = 1
    UNION ALL (
      WITH
      start AS (
        SELECT * EXCLUDE (loss) FROM state JOIN batches USING (step) WHERE loss <= 1000000e0
      ),

      -- ==== Forward pass ====
      with_layer0_output AS (
        SELECT *,
          -- layer0_output = gather(layer0_embedding, input)    [batch × 12]
          list_transform(input, lambda row_i:
            flatten(list_transform(row_i, lambda id: layer0_embedding[id::INTEGER + 1]))) AS layer0_output
        FROM start
      ),
      with_layer1_sum AS (
        SELECT *,
          -- layer1_sum = layer0_output · layer1_weightᵀ + layer1_biasᵀ    [batch × 16]
          list_transform(layer0_output, lambda row_i:
            list_transform(generate_series(1, 16), lambda j:
              list_inner_product(row_i, layer1_weight[j]) + layer1_bias[j])) AS layer1_sum
        FROM with_layer0_output
      ),
      with_layer1_output AS (
        SELECT * EXCLUDE (layer1_sum),
          -- layer1_output = relu(layer1_sum)    [batch × 16]
          list_transform(layer1_sum, lambda row_i:
            list_transform(row_i, lambda cell: ((cell + abs(cell)) / 2))) AS layer1_output
        FROM with_layer1_sum
      ),
      with_layer2_output AS (
        SELECT *,
          -- layer2_output = layer1_output · layer2_weightᵀ + layer2_biasᵀ    [batch × 5]
          list_transform(layer1_output, lambda row_i:
            list_transform(generate_series(1, 5), lambda j:
              list_inner_product(row_i, layer2_weight[j]) + layer2_bias[j])) AS layer2_output
        FROM with_layer1_output
      ),

      -- ==== Loss ====
      with_max_logit AS (
        SELECT *,
          -- max_logit = row_max(layer2_output)    [batch × 1]
          list_transform(layer2_output, lambda row_i: list_max(row_i)) AS max_logit,
          -- example_weight = 1 / counted    [scalar]
          (1e0 / counted)::FLOAT AS example_weight
        FROM with_layer2_output
      ),
      with_shifted_logits AS (
        SELECT * EXCLUDE (layer2_output, max_logit),
          -- shifted_logits = layer2_output - max_logit    [batch × 5]
          list_transform(list_zip(layer2_output, max_logit), lambda row_i:
            list_transform(row_i[1], lambda cell: cell - row_i[2])) AS shifted_logits
        FROM with_max_logit
      ),
      with_exp_logits AS (
        SELECT *,
          -- exp_logits = exp(shifted_logits)    [batch × 5]
          list_transform(shifted_logits, lambda row_i:
            list_transform(row_i, lambda cell: exp(cell)::FLOAT)) AS exp_logits
        FROM with_shifted_logits
      ),
      with_sum_exp AS (
        SELECT *,
          -- sum_exp = row_sum(exp_logits)    [batch × 1]
          list_transform(exp_logits, lambda row_i: list_sum(row_i)::FLOAT) AS sum_exp
        FROM with_exp_logits
      ),
      with_losses AS (
        SELECT * EXCLUDE (shifted_logits),
          -- losses = log(sum_exp) - pick(shifted_logits, target)    [batch × 1]
          list_transform(list_zip(sum_exp, shifted_logits, target), lambda row_i:
            ln(row_i[1])::FLOAT - row_i[2][row_i[3]::INTEGER + 1]) AS losses
        FROM with_sum_exp
      ),
      with_mean_loss AS (
        SELECT * EXCLUDE (losses),
          -- mean_loss = row_sum(lossesᵀ) * example_weight    [scalar]
          (list_sum(losses) * example_weight)::FLOAT AS mean_loss
        FROM with_losses
      ),

      -- ==== Backward pass ====
      with_example_weight_negated AS (
        SELECT * EXCLUDE (layer0_output, example_weight, sum_exp),
          -- example_weight_negated = -example_weight    [scalar]
          (-example_weight)::FLOAT AS example_weight_negated,
          -- column_ids = (0, 1, 2, ...)    [1 × 5]
          range(5)::FLOAT[] AS column_ids,
          -- sum_exp_grad = example_weight / sum_exp    [batch × 1]
          list_transform(sum_exp, lambda row_i: example_weight / row_i) AS sum_exp_grad,
          -- layer2_weight_t = layer2_weightᵀ    [16 × 5]
          list_transform(generate_series(1, 16), lambda j: list_transform(layer2_weight, lambda row_i: row_i[j])) AS layer2_weight_t,
          -- layer1_weight_t = layer1_weightᵀ    [12 × 16]
          list_transform(generate_series(1, 12), lambda j: list_transform(layer1_weight, lambda row_i: row_i[j])) AS layer1_weight_t,
          -- layer0_output_t = layer0_outputᵀ    [12 × batch]
          list_transform(generate_series(1, 12), lambda j: list_transform(layer0_output, lambda row_i: row_i[j])) AS layer0_output_t,
          -- layer1_output_t = layer1_outputᵀ    [16 × batch]
          list_transform(generate_series(1, 16), lambda j: list_transform(layer1_output, lambda row_i: row_i[j])) AS layer1_output_t
        FROM with_mean_loss
      ),
      with_layer2_output_grad AS (
        SELECT * EXCLUDE (target, exp_logits, example_weight_negated, column_ids, sum_exp_grad),
          -- layer2_output_grad = example_weight_negated * (column_ids = target) + sum_exp_grad * exp_logits    [batch × 5]
          list_transform(list_zip(target, sum_exp_grad, exp_logits), lambda row_i:
            list_transform(generate_series(1, 5), lambda j:
              example_weight_negated * (column_ids[j] = row_i[1])::FLOAT + row_i[2] * row_i[3][j])) AS layer2_output_grad
        FROM with_example_weight_negated
      ),
      with_layer1_sum_grad AS (
        SELECT * EXCLUDE (layer1_output, layer2_weight_t, layer2_output_grad),
          -- layer1_sum_grad = (layer2_output_grad · layer2_weight) * (layer1_output > 0)    [batch × 16]
          list_transform(list_zip(layer2_output_grad, layer1_output), lambda row_i:
            list_transform(generate_series(1, 16), lambda j:
              list_inner_product(row_i[1], layer2_weight_t[j]) * (row_i[2][j] > 0e0::FLOAT)::FLOAT)) AS layer1_sum_grad,
          -- layer2_output_grad_t = layer2_output_gradᵀ    [5 × batch]
          list_transform(generate_series(1, 5), lambda j: list_transform(layer2_output_grad, lambda row_i: row_i[j])) AS layer2_output_grad_t
        FROM with_layer2_output_grad
      ),
      with_layer0_output_grad AS (
        SELECT * EXCLUDE (layer1_weight_t, layer1_sum_grad),
          -- layer0_output_grad = layer1_sum_grad · layer1_weight    [batch × 12]
          list_transform(layer1_sum_grad, lambda row_i:
            list_transform(layer1_weight_t, lambda cell: list_inner_product(row_i, cell))) AS layer0_output_grad,
          -- layer1_sum_grad_t = layer1_sum_gradᵀ    [16 × batch]
          list_transform(generate_series(1, 16), lambda j: list_transform(layer1_sum_grad, lambda row_i: row_i[j])) AS layer1_sum_grad_t
        FROM with_layer1_sum_grad
      ),
      with_layer0_embedding_grad AS (
        SELECT * EXCLUDE (input, layer0_output_grad),
          -- layer0_embedding_grad = scatter_add(layer0_output_grad, input)    [5 × 4]
          -- Each use of an id, and one more that opens its run, is coded as a number. Sorted, those of one id lie together.
          ([{uses: list_sort(list_transform(range(5), lambda id: id << 32) || list_transform(flatten(input), lambda id, k: (id::BIGINT << 32) + k), 'ASC'),
             pieces: flatten(layer0_output_grad)}])
            .list_transform(lambda coded: list_transform([list_filter(generate_series(1, len(coded.uses) + 1), lambda k: coalesce(coded.uses[k] & 4294967295, 0) = 0)], lambda starts:
              list_transform(generate_series(1, 5), lambda id:
                list_transform([list_transform(range(starts[id] + 1, starts[id + 1]), lambda k: ((coded.uses[k] & 4294967295) - 1) * 4)], lambda named:
                  CASE WHEN len(named) = 0 THEN list_resize([0::FLOAT], 4, 0::FLOAT)
                  ELSE list_transform(generate_series(1, 4), lambda j: list_sum(list_transform(named, lambda k: coded.pieces[k + j]))::FLOAT) END)[1]))[1])[1] AS layer0_embedding_grad
        FROM with_layer0_output_grad
      ),

      -- ==== Update: the rate and the optimiser state ====
      finish AS (
        SELECT * EXCLUDE (layer0_embedding_velocity, layer1_weight_velocity, layer1_bias_velocity, layer2_weight_velocity, layer2_bias_velocity, layer0_output_t, layer1_output_t, layer2_output_grad_t, layer1_sum_grad_t, layer0_embedding_grad),
          -- rate = 0.05 * (1 - relu((-0.8 - step) / 0.2) - relu((step - 0.2) / 0.8))    [scalar]
          (0.05e0 * (1e0 - greatest((((-0.8e0) - step) / 0.2e0), 0) - greatest(((step - 0.2e0) / 0.8e0), 0)))::FLOAT AS rate,
          -- layer0_embedding_new_velocity = 0.9 * layer0_embedding_velocity + layer0_embedding_grad    [5 × 4]
          list_transform(list_zip(layer0_embedding_velocity, layer0_embedding_grad), lambda row_i:
            list_transform(generate_series(1, 4), lambda j: 0.9e0::FLOAT * row_i[1][j] + row_i[2][j])) AS layer0_embedding_new_velocity,
          -- layer1_weight_new_velocity = 0.9 * layer1_weight_velocity + layer1_sum_gradᵀ · layer0_output    [16 × 12]
          list_transform(list_zip(layer1_weight_velocity, layer1_sum_grad_t), lambda row_i:
            list_transform(generate_series(1, 12), lambda j:
              0.9e0::FLOAT * row_i[1][j] + list_inner_product(row_i[2], layer0_output_t[j]))) AS layer1_weight_new_velocity,
          -- layer1_bias_new_velocity = 0.9 * layer1_bias_velocity + row_sum(layer1_sum_gradᵀ)    [16 × 1]
          list_transform(list_zip(layer1_bias_velocity, layer1_sum_grad_t), lambda row_i:
            0.9e0::FLOAT * row_i[1] + list_sum(row_i[2])::FLOAT) AS layer1_bias_new_velocity,
          -- layer2_weight_new_velocity = 0.9 * layer2_weight_velocity + layer2_output_gradᵀ · layer1_output    [5 × 16]
          list_transform(list_zip(layer2_weight_velocity, layer2_output_grad_t), lambda row_i:
            list_transform(generate_series(1, 16), lambda j:
              0.9e0::FLOAT * row_i[1][j] + list_inner_product(row_i[2], layer1_output_t[j]))) AS layer2_weight_new_velocity,
          -- layer2_bias_new_velocity = 0.9 * layer2_bias_velocity + row_sum(layer2_output_gradᵀ)    [5 × 1]
          list_transform(list_zip(layer2_bias_velocity, layer2_output_grad_t), lambda row_i:
            0.9e0::FLOAT * row_i[1] + list_sum(row_i[2])::FLOAT) AS layer2_bias_new_velocity
        FROM with_layer0_embedding_grad
      )

      -- ==== Update: the state after this step ====
      SELECT step + 1 AS step, examples + counted AS examples,
        -- loss = mean_loss    [scalar]
        mean_loss AS loss,
        -- last_rate = rate    [scalar]
        rate AS last_rate,
        -- layer0_embedding = layer0_embedding - rate * layer0_embedding_new_velocity    [5 × 4]
        list_transform(list_zip(layer0_embedding, layer0_embedding_new_velocity), lambda row_i:
          list_transform(generate_series(1, 4), lambda j: row_i[1][j] - rate * row_i[2][j])) AS layer0_embedding,
        -- layer0_embedding_velocity = layer0_embedding_new_velocity    [5 × 4]
        layer0_embedding_new_velocity AS layer0_embedding_velocity,
        -- layer1_weight = layer1_weight - rate * layer1_weight_new_velocity    [16 × 12]
        list_transform(list_zip(layer1_weight, layer1_weight_new_velocity), lambda row_i:
          list_transform(generate_series(1, 12), lambda j: row_i[1][j] - rate * row_i[2][j])) AS layer1_weight,
        -- layer1_weight_velocity = layer1_weight_new_velocity    [16 × 12]
        layer1_weight_new_velocity AS layer1_weight_velocity,
        -- layer1_bias = layer1_bias - rate * layer1_bias_new_velocity    [16 × 1]
        list_transform(list_zip(layer1_bias, layer1_bias_new_velocity), lambda row_i: row_i[1] - rate * row_i[2]) AS layer1_bias,
        -- layer1_bias_velocity = layer1_bias_new_velocity    [16 × 1]
        layer1_bias_new_velocity AS layer1_bias_velocity,
        -- layer2_weight = layer2_weight - rate * layer2_weight_new_velocity    [5 × 16]
        list_transform(list_zip(layer2_weight, layer2_weight_new_velocity), lambda row_i:
          list_transform(generate_series(1, 16), lambda j: row_i[1][j] - rate * row_i[2][j])) AS layer2_weight,
        -- layer2_weight_velocity = layer2_weight_new_velocity    [5 × 16]
        layer2_weight_new_velocity AS layer2_weight_velocity,
        -- layer2_bias = layer2_bias - rate * layer2_bias_new_velocity    [5 × 1]
        list_transform(list_zip(layer2_bias, layer2_bias_new_velocity), lambda row_i: row_i[1] - rate * row_i[2]) AS layer2_bias,
        -- layer2_bias_velocity = layer2_bias_new_velocity    [5 × 1]
        layer2_bias_new_velocity AS layer2_bias_velocity,
        total_loss + loss * counted AS total_loss
      FROM finish
    )
  )
SELECT * FROM state WHERE step > 0 OR NOT loss <= 1000000e0
