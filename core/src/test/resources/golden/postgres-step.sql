-- One training step on PostgreSQL, for the layers embedding, dense_relu, dense.
--
-- nn_steps loops over batches. For each, nn_backpropagate calls nn_forward on every layer, then nn_loss,
-- then nn_backward on every layer in reverse; nn_update then moves each tensor at the rate of nn_rate.
-- A matrix is an array of its rows. In the formulas, · is the matrix product and * is elementwise.
--
-- These are the installed routines, less the branches for other kinds of layer, loss, schedule and
-- optimiser. Other models need those, so running this script keeps nothing.
BEGIN;

-- The one primitive of training: runs steps with the weights in variables, until the epoch, the
-- count or the time is up, then writes a checkpoint. If the loss diverges it writes nothing.
CREATE OR REPLACE FUNCTION nn_steps(
  wanted integer, most_steps bigint, seconds float8, OUT taken bigint, OUT mean_loss float8, OUT diverged boolean
) LANGUAGE plpgsql 
SET search_path FROM CURRENT SET extra_float_digits = 1 SET standard_conforming_strings = on SET array_nulls = on
SET jit = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
  started timestamptz := clock_timestamp();
  traffic bigint[] := nn_traffic();
  v nn_version := (SELECT nn_version FROM nn_version WHERE version = wanted);
  recipe nn_version_recipe := (SELECT r FROM nn_version_recipe AS r WHERE version = wanted);
  layers nn_sized_layer[] := nn_layers(wanted);
  depth integer := cardinality(layers);
  centred boolean[] := nn_centred(layers, recipe.optimizer);
  batches bigint := v.batches;
  first_step bigint := v.steps - v.prior_steps;
  this_epoch integer := v.prior_epochs + first_step / batches + 1;
  batch_numbers integer[] := nn_batch_order(v, recipe, this_epoch);
  place bigint := first_step % batches;
  last_place bigint := least(batches, place + most_steps);
  state nn_matrix[] := nn_read_state(wanted);
  slot_count integer := cardinality(nn_slots(recipe.optimizer));
  tensor_count integer := cardinality(state) / slot_count;
  ahead integer := (array_position(nn_slots(recipe.optimizer), 'ahead') - 1) * tensor_count;
  input_weight integer := nn_input_weight(layers[1].kind);
  defers boolean := nn_defers(recipe, layers[1]); -- whether that weight's updates wait, to be applied several at once
  deferred nn_matrix[]; -- NULL whenever none is waiting
  basis nn_matrix := CASE WHEN nn_looks_up(layers[1]) THEN nn_basis(wanted, layers[1].inputs) END; -- of the staged input, if that is sparse
  -- Of these matrices, the state has only the rows that a batch touches. All their rows lie in `whole`, each after its start.
  sparse integer[] := ARRAY(
    SELECT s * tensor_count + t FROM generate_series(0, slot_count - 1) AS s, generate_series(1, tensor_count) AS t
    WHERE (t = 1 AND layers[1].kind = 'embedding_bag') OR (recipe.negatives > 0 AND t IN (1, tensor_count - 1, tensor_count)) ORDER BY 1);
  whole nn_vector[] := '{}';
  starts integer[];
  chosen integer[];
  moved nn_vector[];
  b record;
  rate float8;
  weights nn_matrix[];
  sums nn_matrix[];
  loss float8;
  updated nn_matrix[];
  old_weight nn_matrix;
  t integer;
  seen bigint := 0;
  total_loss float8 := 0;
BEGIN
  PERFORM nn_keep_memory();
  taken := 0;
  FOREACH t IN ARRAY sparse LOOP
    starts[t] := cardinality(whole);
    whole := whole || state[t]::nn_vector[];
  END LOOP;
  BEGIN
    LOOP
      rate := nn_rate(recipe.schedule, recipe.lr, first_step + taken, batches * v.epochs);
      taken := taken + 1;
      place := place + 1;
      EXECUTE format('SELECT input[:]::nn_matrix, input_t[:]::nn_matrix, target, touched, sampled, correction, cardinality(array_remove(targets, NULL)) AS counted
                      FROM nn_stage_%s WHERE split = ''train'' AND batch = $1', wanted)
      INTO STRICT b USING batch_numbers[place];
      FOREACH t IN ARRAY sparse LOOP
        state[t] := ARRAY(SELECT whole[starts[t] + unnest(CASE t % tensor_count WHEN 1 THEN b.touched ELSE b.sampled END)]);
        layers[1].tokens := cardinality(b.touched);
        layers[depth].units := cardinality(state[tensor_count]);
      END LOOP;
      weights := CASE WHEN ahead IS NULL THEN state[:tensor_count] ELSE nn_iterates(state, ahead, tensor_count) END;
      IF b.correction IS NOT NULL THEN
        weights[tensor_count - 1] := ARRAY(SELECT nn_plus(unnest(weights[tensor_count - 1]), unnest(b.correction)));
      END IF;
      IF basis IS NOT NULL THEN
        weights[input_weight] := nn_sparse_product(weights[input_weight], basis, TRUE, cardinality(basis));
      END IF;

      IF least(recipe.shares, cardinality(b.input)) > 1 THEN
        sums := nn_shared_sums(least(recipe.shares, cardinality(b.input)), 'nn_stage_' || wanted,
                               layers, weights, v.loss, centred, b.input, b.input_t, b.target, b.counted);
      ELSE
        sums := nn_sums(layers, weights, v.loss, centred, nn_deferred_input(b.input, deferred), CASE WHEN NOT defers THEN b.input_t END, b.target, b.counted);
      END IF;
      IF basis IS NOT NULL THEN
        FOREACH t IN ARRAY ARRAY[input_weight] || CASE WHEN centred[1] THEN ARRAY[tensor_count + 1] END LOOP
          sums[t] := nn_sparse_product(sums[t], basis, FALSE, layers[1].inputs);
        END LOOP;
      END IF;
      loss := ((sums[cardinality(sums)])[1]::real[])[1];
      diverged := NOT loss <= 1000000e0;
      EXIT WHEN diverged;
      seen := seen + b.counted;
      total_loss := total_loss + loss * b.counted;

      t := 0;
      FOR k IN 1 .. depth LOOP
        IF centred[k] THEN
          sums[t + 2] := nn_centred_gradient(sums[t + 2], sums[t + 1], sums[tensor_count + k], b.counted);
          old_weight := state[t + 2];
        END IF;
        FOR p IN 1 .. cardinality(nn_parameter_names(layers[k].kind)) LOOP
          t := t + 1;
          CONTINUE WHEN defers AND t = input_weight;
          updated := nn_update(recipe.optimizer, state, t, tensor_count, sums[t],
                               CASE WHEN k IN (1, depth) THEN recipe.token_boost * rate ELSE rate END, v.steps + taken - 1, recipe.weight_decay);
          FOR s IN 1 .. slot_count LOOP
            state[t + (s - 1) * tensor_count] := updated[s];
          END LOOP;
        END LOOP;
        IF centred[k] THEN
          state[t - 1] := nn_centred_bias(state[t - 1], old_weight, state[t], sums[tensor_count + k], b.counted);
        END IF;
      END LOOP;
      FOREACH t IN ARRAY sparse LOOP
        chosen := CASE t % tensor_count WHEN 1 THEN b.touched ELSE b.sampled END;
        moved := state[t];
        FOR i IN 1 .. cardinality(chosen) LOOP
          whole[starts[t] + chosen[i]] := moved[i];
        END LOOP;
      END LOOP;
      IF defers THEN
        state[input_weight] := nn_deferred_update(state[input_weight], sums[input_weight], rate, deferred, b.input_t, place, last_place);
        deferred := nn_still_deferred(deferred, b.input, b.input_t, place, last_place);
      END IF;
      EXIT WHEN place = last_place OR (deferred IS NULL AND clock_timestamp() > started + seconds * interval '1 s');
    END LOOP;
    FOR k IN 1 .. cardinality(sparse) LOOP
      state[sparse[k]] := whole[starts[sparse[k]] + 1 : coalesce(starts[sparse[k + 1]], cardinality(whole))];
    END LOOP;
    diverged := diverged OR EXISTS (
      SELECT FROM (SELECT unnest(unnest(state[:tensor_count])) AS vec) AS each_row WHERE nn_dot(vec, vec) > 3e38);
  EXCEPTION WHEN data_exception THEN
    -- Overflow is an error here, where other engines give infinity.
    diverged := TRUE;
  END;
  IF diverged THEN
    RETURN;
  END IF;

  mean_loss := total_loss / seen;
  PERFORM nn_write_state(v, state);
  -- Moves a version's position on, and adds the steps to their epoch.
  UPDATE nn_version SET steps = steps + taken WHERE version = wanted;
  INSERT INTO nn_version_loss (version, step, loss) SELECT version, steps, mean_loss FROM nn_version WHERE version = wanted;

  INSERT INTO nn_version_epoch AS e (version, epoch, steps, examples, loss, lr, elapsed_ms)
  VALUES (wanted, this_epoch, taken, seen, mean_loss, rate, 1000 * extract(epoch FROM clock_timestamp() - started))
  ON CONFLICT (version, epoch) DO UPDATE
  SET steps = e.steps + excluded.steps,
      examples = e.examples + excluded.examples,
      loss = (e.loss * e.examples + excluded.loss * excluded.examples) / (e.examples + excluded.examples),
      lr = excluded.lr,
      elapsed_ms = e.elapsed_ms + excluded.elapsed_ms;
  PERFORM nn_record_traffic(v, this_epoch, traffic);
END $$;

-- Runs the layers forward, takes the loss, and runs them backward. Element k of activation_gradients
-- is for the input of layer k, and the last is for the network's output.
CREATE OR REPLACE FUNCTION nn_backpropagate(
  layers nn_sized_layer[], tensors nn_matrix[], loss_kind text, input nn_matrix, target nn_matrix, counted float8, in_training boolean,
  OUT loss float8, OUT gradients nn_matrix[], OUT outputs nn_matrix[], OUT activation_gradients nn_matrix[]
) LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
  depth integer := cardinality(layers);
  ids nn_matrix := CASE layers[1].layer WHEN 0 THEN input END;
  offsets integer[] := '{0}';
  saved nn_matrix[] := '{}';
  saved_offsets integer[] := '{0}';
  results nn_matrix[];
BEGIN
  FOR k IN 1 .. depth LOOP
    results := nn_forward(layers[k], coalesce(outputs[k - 1], input), tensors, offsets[k], ids);
    outputs[k] := results[1];
    saved := saved || results;
    saved_offsets[k + 1] := cardinality(saved);
    offsets[k + 1] := offsets[k] + cardinality(nn_parameter_names(layers[k].kind));
  END LOOP;

  results := nn_loss(loss_kind, outputs[depth], target, counted);
  loss := ((results[1])[1]::real[])[1];
  activation_gradients[depth + 1] := results[2];
  FOR k IN REVERSE depth .. 1 LOOP
    results := nn_backward(layers[k], coalesce(outputs[k - 1], input), tensors, offsets[k], ids,
                           saved[saved_offsets[k] + 1 : saved_offsets[k + 1]], activation_gradients[k + 1], in_training AND k = 1);
    activation_gradients[k] := results[1];
    FOR p IN 2 .. cardinality(results) LOOP
      gradients[offsets[k] + p - 1] := results[p];
    END LOOP;
  END LOOP;
END $$;

-- ==== Forward pass ====

-- A layer's output, then the values that it saves for the backward pass. Its parameters follow `tensor_offset`
-- in `tensors`, since a slice would copy them all. The ids are a language model's own input.
CREATE OR REPLACE FUNCTION nn_forward(layer nn_sized_layer, input nn_matrix, tensors nn_matrix[], tensor_offset integer, ids nn_matrix)
RETURNS nn_matrix[] LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
  CASE layer.kind
    WHEN 'embedding' THEN
      DECLARE
        embedding nn_matrix := tensors[tensor_offset + 1];
        tokens integer := layer.tokens;
        units integer := layer.units;
        inputs integer := layer.inputs;
        batch integer := cardinality(input);
      BEGIN
        RETURN
          ARRAY[
            -- output = gather(embedding, input)    [batch × (inputs * units)]
            nn_gather(embedding, input)];
      END;
    WHEN 'dense_relu' THEN
      DECLARE
        weight nn_matrix := tensors[tensor_offset + 2];
        bias nn_matrix := tensors[tensor_offset + 1];
        inputs integer := layer.inputs;
        units integer := layer.units;
        batch integer := cardinality(input);
        -- sum = input · weightᵀ + biasᵀ    [batch × units]
        sum nn_matrix := ARRAY(
          SELECT nn_plus(row1, (SELECT (nn_transpose(bias))[1]))
          FROM (SELECT unnest(nn_product(input, weight)) AS row1) AS zipped)::nn_matrix;
        -- active = (sum > 0)    [batch × units]
        active nn_matrix := nn_positive(sum);
      BEGIN
        RETURN
          ARRAY[
            -- output = sum * active    [batch × units]
            ARRAY(
              SELECT nn_times(row1, row2)
              FROM (SELECT unnest(sum) AS row1, unnest(active) AS row2) AS zipped)::nn_matrix,
            active];
      END;
    WHEN 'dense' THEN
      DECLARE
        weight nn_matrix := tensors[tensor_offset + 2];
        bias nn_matrix := tensors[tensor_offset + 1];
        inputs integer := layer.inputs;
        units integer := layer.units;
        batch integer := cardinality(input);
      BEGIN
        RETURN
          ARRAY[
            -- output = input · weightᵀ + biasᵀ    [batch × units]
            ARRAY(
              SELECT nn_plus(row1, (SELECT (nn_transpose(bias))[1]))
              FROM (SELECT unnest(nn_product(input, weight)) AS row1) AS zipped)::nn_matrix];
      END;
  END CASE;
END $$;

-- ==== Loss ====

-- These rows' share of the mean loss of a batch that has `counted` targets, then its gradient.
CREATE OR REPLACE FUNCTION nn_loss(kind text, output nn_matrix, target nn_matrix, counted float8)
RETURNS nn_matrix[] LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
  CASE kind
    WHEN 'cross_entropy' THEN
      DECLARE
        batch integer := cardinality(output);
        units integer := nn_length(output[1]);
        -- max_logit = row_max(output)    [batch × 1]
        max_logit nn_matrix := ARRAY(
          SELECT nn_fill((SELECT max(x) FROM (SELECT unnest(row1::real[]) AS x) AS xs)::float8, 1)
          FROM (SELECT unnest(output) AS row1) AS zipped)::nn_matrix;
        -- shifted_logits = output - max_logit    [batch × units]
        shifted_logits nn_matrix := ARRAY(
          SELECT nn_minus(row1, nn_spread(row2, units))
          FROM (SELECT unnest(output) AS row1, (unnest(max_logit)::real[])[1]::float8 AS row2) AS zipped)::nn_matrix;
        -- exp_logits = exp(shifted_logits)    [batch × units]
        exp_logits nn_matrix := ARRAY(
          SELECT nn_pack(ARRAY(SELECT exp(greatest(unnest(row1::real[])::float8, -110))))
          FROM (SELECT unnest(shifted_logits) AS row1) AS zipped)::nn_matrix;
        -- sum_exp = row_sum(exp_logits)    [batch × 1]
        sum_exp nn_matrix := ARRAY(
          SELECT nn_fill(nn_dot(row1, (SELECT nn_fill(1, units))), 1)
          FROM (SELECT unnest(exp_logits) AS row1) AS zipped)::nn_matrix;
        -- losses = log(sum_exp) - pick(shifted_logits, target)    [batch × 1]
        losses nn_matrix := ARRAY(
          SELECT nn_fill(ln(row1) - (row2::real[])[(row3)::integer + 1]::float8, 1)
          FROM (SELECT (unnest(sum_exp)::real[])[1]::float8 AS row1, unnest(shifted_logits) AS row2, (unnest(target)::real[])[1]::float8 AS row3) AS zipped)::nn_matrix;
        -- example_weight = 1 / counted    [scalar]
        example_weight float8 := 1e0::float8 / counted;
        -- example_weight_negated = -example_weight    [scalar]
        example_weight_negated float8 := -example_weight;
        -- column_ids = (0, 1, 2, ...)    [1 × units]
        column_ids nn_matrix := nn_index(units);
        -- sum_exp_grad = example_weight / sum_exp    [batch × 1]
        sum_exp_grad nn_matrix := ARRAY(
          SELECT nn_fill(example_weight / row1, 1)
          FROM (SELECT (unnest(sum_exp)::real[])[1]::float8 AS row1) AS zipped)::nn_matrix;
      BEGIN
        RETURN
          ARRAY[
            -- loss = row_sum(lossesᵀ) * example_weight    [scalar]
            ARRAY[(SELECT nn_fill(nn_dot((SELECT (nn_transpose(losses))[1]), (SELECT nn_fill(1, batch))) * example_weight, 1))]::nn_matrix,
            -- output_grad = example_weight_negated * (column_ids = target) + sum_exp_grad * exp_logits    [batch × units]
            ARRAY(
              SELECT nn_plus(
                nn_times((SELECT nn_fill(example_weight_negated, units)), nn_one_hot(row1, units)),
                nn_times(
                  nn_spread(row2, units),
                  nn_minus(
                    nn_plus(row3, (SELECT nn_underflow_guard(units))),
                    (SELECT nn_underflow_guard(units)))))
              FROM (SELECT (unnest(target)::real[])[1]::float8 AS row1, (unnest(sum_exp_grad)::real[])[1]::float8 AS row2, unnest(exp_logits) AS row3) AS zipped)::nn_matrix];
      END;
  END CASE;
END $$;

-- ==== Backward pass ====

-- The gradient of a layer's input, then those of its parameters. The first layer of a training step
-- leaves its input's gradient NULL, and gives only the factor for its nn_input_weight.
CREATE OR REPLACE FUNCTION nn_backward(
  layer nn_sized_layer, input nn_matrix, tensors nn_matrix[], tensor_offset integer, ids nn_matrix,
  saved nn_matrix[], output_grad nn_matrix, is_first boolean
) RETURNS nn_matrix[] LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
  CASE layer.kind
    WHEN 'dense' THEN
      IF is_first THEN
        DECLARE
          units integer := layer.units;
          batch integer := cardinality(output_grad);
          -- output_grad_column_sum = column_sum(output_grad)    [1 × units]
          output_grad_column_sum nn_matrix := nn_column_sum(output_grad);
        BEGIN
          RETURN
            ARRAY[
              NULL::nn_matrix,
              -- bias_grad = output_grad_column_sumᵀ    [units × 1]
              nn_transpose(output_grad_column_sum),
              -- weight_grad_factor = output_gradᵀ    [units × batch]
              nn_transpose(output_grad)];
        END;
      ELSE
        DECLARE
          weight nn_matrix := tensors[tensor_offset + 2];
          units integer := layer.units;
          inputs integer := layer.inputs;
          batch integer := cardinality(output_grad);
          -- weight_t = weightᵀ    [inputs × units]
          weight_t nn_matrix := nn_transpose(weight);
          -- output_grad_t = output_gradᵀ    [units × batch]
          output_grad_t nn_matrix := nn_transpose(output_grad);
          -- input_t = inputᵀ    [inputs × batch]
          input_t nn_matrix := nn_transpose(input);
        BEGIN
          RETURN
            ARRAY[
              -- input_grad = output_grad · weight    [batch × inputs]
              nn_product(output_grad, weight_t),
              -- bias_grad = row_sum(output_gradᵀ)    [units × 1]
              ARRAY(
                SELECT nn_fill(nn_dot(row1, (SELECT nn_fill(1, batch))), 1)
                FROM (SELECT unnest(output_grad_t) AS row1) AS zipped)::nn_matrix,
              -- weight_grad = output_gradᵀ · input    [units × inputs]
              nn_product(output_grad_t, input_t)];
        END;
      END IF;
    WHEN 'dense_relu' THEN
      IF is_first THEN
        DECLARE
          active nn_matrix := saved[2];
          units integer := layer.units;
          batch integer := cardinality(output_grad);
          -- sum_grad = output_grad * active    [batch × units]
          sum_grad nn_matrix := ARRAY(
            SELECT nn_times(row1, row2)
            FROM (SELECT unnest(output_grad) AS row1, unnest(active) AS row2) AS zipped)::nn_matrix;
          -- sum_grad_column_sum = column_sum(sum_grad)    [1 × units]
          sum_grad_column_sum nn_matrix := nn_column_sum(sum_grad);
        BEGIN
          RETURN
            ARRAY[
              NULL::nn_matrix,
              -- bias_grad = sum_grad_column_sumᵀ    [units × 1]
              nn_transpose(sum_grad_column_sum),
              -- weight_grad_factor = sum_gradᵀ    [units × batch]
              nn_transpose(sum_grad)];
        END;
      ELSE
        DECLARE
          active nn_matrix := saved[2];
          weight nn_matrix := tensors[tensor_offset + 2];
          units integer := layer.units;
          inputs integer := layer.inputs;
          batch integer := cardinality(output_grad);
          -- sum_grad = output_grad * active    [batch × units]
          sum_grad nn_matrix := ARRAY(
            SELECT nn_times(row1, row2)
            FROM (SELECT unnest(output_grad) AS row1, unnest(active) AS row2) AS zipped)::nn_matrix;
          -- weight_t = weightᵀ    [inputs × units]
          weight_t nn_matrix := nn_transpose(weight);
          -- sum_grad_t = sum_gradᵀ    [units × batch]
          sum_grad_t nn_matrix := nn_transpose(sum_grad);
          -- input_t = inputᵀ    [inputs × batch]
          input_t nn_matrix := nn_transpose(input);
        BEGIN
          RETURN
            ARRAY[
              -- input_grad = sum_grad · weight    [batch × inputs]
              nn_product(sum_grad, weight_t),
              -- bias_grad = row_sum(sum_gradᵀ)    [units × 1]
              ARRAY(
                SELECT nn_fill(nn_dot(row1, (SELECT nn_fill(1, batch))), 1)
                FROM (SELECT unnest(sum_grad_t) AS row1) AS zipped)::nn_matrix,
              -- weight_grad = sum_gradᵀ · input    [units × inputs]
              nn_product(sum_grad_t, input_t)];
        END;
      END IF;
    WHEN 'embedding' THEN
      IF is_first THEN
        DECLARE
          inputs integer := layer.inputs;
          units integer := layer.units;
          tokens integer := layer.tokens;
          batch integer := cardinality(output_grad);
        BEGIN
          RETURN
            ARRAY[
              NULL::nn_matrix,
              -- embedding_grad = scatter_add(output_grad, input)    [tokens × units]
              nn_scatter_add(output_grad, input, tokens, units)];
        END;
      ELSE
        DECLARE
          inputs integer := layer.inputs;
          units integer := layer.units;
          tokens integer := layer.tokens;
          batch integer := cardinality(output_grad);
        BEGIN
          RETURN
            ARRAY[
              -- input_grad = 0    [batch × inputs]
              ARRAY(
                SELECT (SELECT nn_fill(0e0::float8, inputs))
                FROM (SELECT generate_series(1, batch)) AS zipped)::nn_matrix,
              -- embedding_grad = scatter_add(output_grad, input)    [tokens × units]
              nn_scatter_add(output_grad, input, tokens, units)];
        END;
      END IF;
  END CASE;
END $$;

-- ==== Update ====

-- The weights at which an optimiser that averages takes its gradients. What lies ahead of each follows `ahead` in the state.
CREATE OR REPLACE FUNCTION nn_iterates(state nn_matrix[], ahead integer, tensor_count integer) RETURNS nn_matrix[]
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
  RETURN ARRAY(SELECT ARRAY(SELECT nn_plus(unnest(state[t]), unnest(state[ahead + t])))::nn_matrix FROM generate_series(1, tensor_count) AS t);
END $$;

CREATE OR REPLACE FUNCTION nn_rate(schedule text, lr float8, step float8, planned_steps float8) RETURNS float8
IMMUTABLE PARALLEL SAFE RETURN CASE schedule
  WHEN 'warm' THEN
    -- rate = lr * (1 - relu((0.2 * planned_steps - 1 - step) / (0.2 * planned_steps)) - relu((step - 0.2 * planned_steps) / (0.8 * planned_steps)))    [scalar]
    lr * (1e0::float8 - greatest((0.2e0::float8 * planned_steps - 1e0::float8 - step) / (0.2e0::float8 * planned_steps), 0) - greatest((step - 0.2e0::float8 * planned_steps) / (0.8e0::float8 * planned_steps), 0))
END;

-- The next value of each of a tensor's slots. They lie `stride` apart in `state`, from `tensor`.
CREATE OR REPLACE FUNCTION nn_update(
  optimizer text, state nn_matrix[], tensor integer, stride integer, gradient nn_matrix,
  rate float8, step float8, weight_decay float8
) RETURNS nn_matrix[] LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
  CASE optimizer
    WHEN 'centred_adam' THEN
      IF weight_decay > 0 THEN
        DECLARE
          value nn_matrix := state[tensor];
          row_variance nn_matrix := state[tensor + 1 * stride];
          height integer := cardinality(value);
          width integer := nn_length(value[1]);
          -- rate_scaled = rate * weight_decay    [scalar]
          rate_scaled float8 := rate * weight_decay;
          -- new_row_variance = 0.99 * row_variance + 0.01 * (row_dot(gradient, gradient) / width)    [height × 1]
          new_row_variance nn_matrix := ARRAY(
            SELECT nn_fill(0.99e0::float8 * row1 + 0.01e0::float8 * (nn_dot(row2, row2) / width::float8), 1)
            FROM (SELECT (unnest(row_variance)::real[])[1]::float8 AS row1, unnest(gradient) AS row2) AS zipped)::nn_matrix;
          -- step_shifted = 1 - exp((step + 1) * log(0.99))    [scalar]
          step_shifted float8 := 1e0::float8 - exp(greatest((step + 1e0::float8) * ln(0.99e0::float8), -110));
          -- step_sizes = rate / (sqrt(new_row_variance / step_shifted) + 0.00000001)    [height × 1]
          step_sizes nn_matrix := ARRAY(
            SELECT nn_fill(rate / (sqrt(row1 / step_shifted) + 1e-8::float8), 1)
            FROM (SELECT (unnest(new_row_variance)::real[])[1]::float8 AS row1) AS zipped)::nn_matrix;
        BEGIN
          RETURN
            ARRAY[
              -- value = value - rate_scaled * value - step_sizes * gradient    [height × width]
              ARRAY(
                SELECT nn_minus(
                  nn_minus(
                    row1,
                    nn_times(
                      (SELECT nn_fill(rate_scaled, width)),
                      nn_plus(row1, (SELECT nn_underflow_guard(rate_scaled, width))))),
                  nn_times(
                    nn_spread(row2, width),
                    nn_minus(
                      nn_plus(row3, (SELECT nn_underflow_guard(width))),
                      (SELECT nn_underflow_guard(width)))))
                FROM (SELECT unnest(value) AS row1, (unnest(step_sizes)::real[])[1]::float8 AS row2, unnest(gradient) AS row3) AS zipped)::nn_matrix,
              -- row_variance = new_row_variance    [height × 1]
              new_row_variance];
        END;
      ELSE
        DECLARE
          value nn_matrix := state[tensor];
          row_variance nn_matrix := state[tensor + 1 * stride];
          height integer := cardinality(value);
          width integer := nn_length(value[1]);
          -- new_row_variance = 0.99 * row_variance + 0.01 * (row_dot(gradient, gradient) / width)    [height × 1]
          new_row_variance nn_matrix := ARRAY(
            SELECT nn_fill(0.99e0::float8 * row1 + 0.01e0::float8 * (nn_dot(row2, row2) / width::float8), 1)
            FROM (SELECT (unnest(row_variance)::real[])[1]::float8 AS row1, unnest(gradient) AS row2) AS zipped)::nn_matrix;
          -- step_shifted = 1 - exp((step + 1) * log(0.99))    [scalar]
          step_shifted float8 := 1e0::float8 - exp(greatest((step + 1e0::float8) * ln(0.99e0::float8), -110));
          -- step_sizes = rate / (sqrt(new_row_variance / step_shifted) + 0.00000001)    [height × 1]
          step_sizes nn_matrix := ARRAY(
            SELECT nn_fill(rate / (sqrt(row1 / step_shifted) + 1e-8::float8), 1)
            FROM (SELECT (unnest(new_row_variance)::real[])[1]::float8 AS row1) AS zipped)::nn_matrix;
        BEGIN
          RETURN
            ARRAY[
              -- value = value - step_sizes * gradient    [height × width]
              ARRAY(
                SELECT nn_minus(
                  row1,
                  nn_times(
                    nn_spread(row2, width),
                    nn_minus(
                      nn_plus(row3, (SELECT nn_underflow_guard(width))),
                      (SELECT nn_underflow_guard(width)))))
                FROM (SELECT unnest(value) AS row1, (unnest(step_sizes)::real[])[1]::float8 AS row2, unnest(gradient) AS row3) AS zipped)::nn_matrix,
              -- row_variance = new_row_variance    [height × 1]
              new_row_variance];
        END;
      END IF;
  END CASE;
END $$;

CREATE OR REPLACE FUNCTION nn_centred_gradient(weight_grad nn_matrix, bias_grad nn_matrix, input_sum nn_matrix, counted float8)
RETURNS nn_matrix LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
  inputs integer := nn_length(weight_grad[1]);
  units integer := cardinality(weight_grad);
  -- example_weight = 1 / counted    [scalar]
  example_weight float8 := 1e0::float8 / counted;
  -- input_mean = input_sum * example_weight    [1 × inputs]
  input_mean nn_matrix := ARRAY[nn_times(
    nn_plus(
      (SELECT (input_sum)[1]),
      (SELECT nn_underflow_guard(example_weight, inputs))),
    (SELECT nn_fill(example_weight, inputs)))]::nn_matrix;
BEGIN
  RETURN
    -- centred_grad = weight_grad - bias_grad * input_mean    [units × inputs]
    ARRAY(
      SELECT nn_minus(
        row1,
        nn_times(
          nn_spread(row2, inputs),
          nn_minus(
            nn_plus((SELECT (input_mean)[1]), (SELECT nn_underflow_guard(inputs))),
            (SELECT nn_underflow_guard(inputs)))))
      FROM (SELECT unnest(weight_grad) AS row1, (unnest(bias_grad)::real[])[1]::float8 AS row2) AS zipped)::nn_matrix;
END;
$$;

CREATE OR REPLACE FUNCTION nn_centred_bias(bias nn_matrix, old_weight nn_matrix, weight nn_matrix, input_sum nn_matrix, counted float8)
RETURNS nn_matrix LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
  units integer := cardinality(bias);
  inputs integer := nn_length(old_weight[1]);
  -- example_weight = 1 / counted    [scalar]
  example_weight float8 := 1e0::float8 / counted;
  -- input_mean = input_sum * example_weight    [1 × inputs]
  input_mean nn_matrix := ARRAY[nn_times(
    nn_plus(
      (SELECT (input_sum)[1]),
      (SELECT nn_underflow_guard(example_weight, inputs))),
    (SELECT nn_fill(example_weight, inputs)))]::nn_matrix;
BEGIN
  RETURN
    -- bias = bias + (old_weight · input_meanᵀ - weight · input_meanᵀ)    [units × 1]
    ARRAY(
      SELECT nn_fill(row1 + (row2 - row3), 1)
      FROM (SELECT (unnest(bias)::real[])[1]::float8 AS row1, (unnest(nn_product(old_weight, input_mean))::real[])[1]::float8 AS row2, (unnest(nn_product(weight, input_mean))::real[])[1]::float8 AS row3) AS zipped)::nn_matrix;
END;
$$;

ROLLBACK;
