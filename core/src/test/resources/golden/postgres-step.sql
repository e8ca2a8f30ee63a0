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
  layers nn_version_layer[] := nn_layers(wanted);
  batches bigint := nn_batches(v);
  first_step bigint := v.steps - v.prior_steps;
  this_epoch integer := v.prior_epochs + first_step / batches + 1;
  batch_numbers integer[] := nn_batch_order(v, this_epoch);
  place bigint := first_step % batches;
  last_place bigint := least(batches, place + most_steps);
  state nn_matrix[] := nn_read_state(v);
  tensor_count integer := cardinality(state) / cardinality(nn_slots(v.optimizer));
  input_weight integer := nn_input_weight(layers[1].kind);
  defers boolean := nn_defers(v, layers[1]);
  input nn_matrix;
  input_t nn_matrix;
  target nn_matrix;
  counted integer;
  waiting nn_matrix; -- the inputs of the deferred steps
  waiting_t nn_matrix;
  rate float8;
  pass record;
  gradients nn_matrix[];
  updated nn_matrix[];
  seen bigint := 0;
  total_loss float8 := 0;
BEGIN
  PERFORM nn_keep_memory();
  taken := 0;
  BEGIN
    LOOP
      rate := nn_rate(v.schedule, v.lr, first_step + taken, batches * v.epochs);
      taken := taken + 1;
      place := place + 1;
      EXECUTE format('SELECT input, input_t, target, cardinality(array_remove(targets, NULL))
                      FROM nn_stage_%s WHERE split = ''train'' AND batch = $1', wanted)
      INTO STRICT input, input_t, target, counted USING batch_numbers[place];

      pass := nn_backpropagate(layers, state, v.loss, nn_widen_input(input, waiting), target, TRUE);
      diverged := NOT pass.loss <= 1000000e0;
      EXIT WHEN diverged;
      seen := seen + counted;
      total_loss := total_loss + pass.loss * counted;

      gradients := pass.gradients;
      FOR t IN 1 .. tensor_count LOOP
        CONTINUE WHEN defers AND t = input_weight;
        updated := nn_update(
          v.optimizer, state, t, tensor_count,
          CASE t WHEN input_weight THEN nn_product(gradients[t], input_t) ELSE gradients[t] END,
          rate, v.steps + taken - 1, v.weight_decay);
        FOR s IN 1 .. cardinality(updated) LOOP
          state[t + (s - 1) * tensor_count] := updated[s];
        END LOOP;
      END LOOP;

      IF defers THEN
        state[input_weight] := nn_widen_weight(state[input_weight], gradients[input_weight], rate);
        waiting_t := nn_concat_columns(waiting_t, input_t);
        -- Rounds end at fixed steps, so that no result depends on the clock.
        IF place % 3 > 0 AND place < last_place THEN
          waiting := waiting || input;
          CONTINUE;
        END IF;
        state[input_weight] := nn_settle(state[input_weight], waiting_t);
        waiting := NULL;
        waiting_t := NULL;
      END IF;
      EXIT WHEN place = last_place OR clock_timestamp() > started + seconds * interval '1 s';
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

-- In nn_forward:
WHEN 'embedding' THEN
  DECLARE
    embedding nn_matrix := tensors[tensor_offset + 1];
    tokens integer := layer.tokens;
    units integer := layer.units;
    inputs integer := layer.inputs;
    batch integer := cardinality(input);
  BEGIN
    RETURN ARRAY[
      nn_gather(embedding, input)];
  END;

-- In nn_backward:
WHEN 'embedding' THEN
  IF is_first THEN
    DECLARE
      inputs integer := layer.inputs;
      units integer := layer.units;
      tokens integer := layer.tokens;
      batch integer := cardinality(output_grad);
    BEGIN
      RETURN ARRAY[
        NULL::nn_matrix,
        nn_scatter_add(output_grad, input, tokens, units)];
    END;
  ELSE
    DECLARE
      inputs integer := layer.inputs;
      units integer := layer.units;
      tokens integer := layer.tokens;
      batch integer := cardinality(output_grad);
    BEGIN
      RETURN ARRAY[
        ARRAY(
          SELECT (SELECT nn_fill(0e0::float8, inputs))
          FROM (SELECT generate_series(1, batch)) AS zipped)::nn_matrix,
        nn_scatter_add(output_grad, input, tokens, units)];
    END;
  END IF;

-- In nn_forward:
WHEN 'dense_relu' THEN
  DECLARE
    weight nn_matrix := tensors[tensor_offset + 2];
    bias nn_matrix := tensors[tensor_offset + 1];
    inputs integer := layer.inputs;
    units integer := layer.units;
    batch integer := cardinality(input);
    sum nn_matrix := ARRAY(
      SELECT nn_plus(row1, (SELECT (nn_transpose(bias))[1]))
      FROM (SELECT unnest(nn_product(input, weight)) AS row1) AS zipped)::nn_matrix;
    active nn_matrix := nn_positive(sum);
  BEGIN
    RETURN ARRAY[
      ARRAY(
        SELECT nn_times(row1, row2)
        FROM (SELECT unnest(sum) AS row1, unnest(active) AS row2) AS zipped)::nn_matrix,
      active];
  END;

-- In nn_backward:
WHEN 'dense_relu' THEN
  IF is_first THEN
    DECLARE
      active nn_matrix := saved[2];
      units integer := layer.units;
      batch integer := cardinality(output_grad);
      sum_grad nn_matrix := ARRAY(
        SELECT nn_times(row1, row2)
        FROM (SELECT unnest(output_grad) AS row1, unnest(active) AS row2) AS zipped)::nn_matrix;
      sum_grad_t nn_matrix := nn_transpose(sum_grad);
    BEGIN
      RETURN ARRAY[
        NULL::nn_matrix,
        ARRAY(
          SELECT nn_fill(nn_dot(row1, (SELECT nn_fill(1, batch))), 1)
          FROM (SELECT unnest(sum_grad_t) AS row1) AS zipped)::nn_matrix,
        sum_grad_t];
    END;
  ELSE
    DECLARE
      active nn_matrix := saved[2];
      weight nn_matrix := tensors[tensor_offset + 2];
      units integer := layer.units;
      inputs integer := layer.inputs;
      batch integer := cardinality(output_grad);
      sum_grad nn_matrix := ARRAY(
        SELECT nn_times(row1, row2)
        FROM (SELECT unnest(output_grad) AS row1, unnest(active) AS row2) AS zipped)::nn_matrix;
      weight_t nn_matrix := nn_transpose(weight);
      sum_grad_t nn_matrix := nn_transpose(sum_grad);
      input_t nn_matrix := nn_transpose(input);
    BEGIN
      RETURN ARRAY[
        nn_product(sum_grad, weight_t),
        ARRAY(
          SELECT nn_fill(nn_dot(row1, (SELECT nn_fill(1, batch))), 1)
          FROM (SELECT unnest(sum_grad_t) AS row1) AS zipped)::nn_matrix,
        nn_product(sum_grad_t, input_t)];
    END;
  END IF;

-- In nn_forward:
WHEN 'dense' THEN
  DECLARE
    weight nn_matrix := tensors[tensor_offset + 2];
    bias nn_matrix := tensors[tensor_offset + 1];
    inputs integer := layer.inputs;
    units integer := layer.units;
    batch integer := cardinality(input);
  BEGIN
    RETURN ARRAY[
      ARRAY(
        SELECT nn_plus(row1, (SELECT (nn_transpose(bias))[1]))
        FROM (SELECT unnest(nn_product(input, weight)) AS row1) AS zipped)::nn_matrix];
  END;

-- In nn_backward:
WHEN 'dense' THEN
  IF is_first THEN
    DECLARE
      units integer := layer.units;
      batch integer := cardinality(output_grad);
      output_grad_t nn_matrix := nn_transpose(output_grad);
    BEGIN
      RETURN ARRAY[
        NULL::nn_matrix,
        ARRAY(
          SELECT nn_fill(nn_dot(row1, (SELECT nn_fill(1, batch))), 1)
          FROM (SELECT unnest(output_grad_t) AS row1) AS zipped)::nn_matrix,
        output_grad_t];
    END;
  ELSE
    DECLARE
      weight nn_matrix := tensors[tensor_offset + 2];
      units integer := layer.units;
      inputs integer := layer.inputs;
      batch integer := cardinality(output_grad);
      weight_t nn_matrix := nn_transpose(weight);
      output_grad_t nn_matrix := nn_transpose(output_grad);
      input_t nn_matrix := nn_transpose(input);
    BEGIN
      RETURN ARRAY[
        nn_product(output_grad, weight_t),
        ARRAY(
          SELECT nn_fill(nn_dot(row1, (SELECT nn_fill(1, batch))), 1)
          FROM (SELECT unnest(output_grad_t) AS row1) AS zipped)::nn_matrix,
        nn_product(output_grad_t, input_t)];
    END;
  END IF;

-- In nn_update:
WHEN 'adam' THEN
  IF weight_decay > 0 THEN
    DECLARE
      value nn_matrix := state[tensor + 0 * stride];
      mean nn_matrix := state[tensor + 1 * stride];
      variance nn_matrix := state[tensor + 2 * stride];
      height integer := cardinality(value);
      width integer := nn_length(value[1]);
      step_count float8 := step + 1e0::float8;
      step_size float8 := rate / (1e0::float8 - exp(greatest(step_count * ln(0.9e0::float8), -110)));
      decayed_grad nn_matrix := ARRAY(
        SELECT nn_plus(row1, nn_times((SELECT nn_fill(weight_decay, width)), nn_plus(row2, (SELECT nn_underflow_guard(weight_decay, width)))))
        FROM (SELECT unnest(gradient) AS row1, unnest(value) AS row2) AS zipped)::nn_matrix;
      new_mean nn_matrix := ARRAY(
        SELECT nn_plus(nn_times((SELECT nn_fill(0.9e0::float8, width)), row1), nn_times((SELECT nn_fill(0.09999999999999998e0::float8, width)), nn_plus(row2, (SELECT nn_underflow_guard(0.09999999999999998e0::float8, width)))))
        FROM (SELECT unnest(mean) AS row1, unnest(decayed_grad) AS row2) AS zipped)::nn_matrix;
      new_variance nn_matrix := ARRAY(
        SELECT nn_plus(nn_times((SELECT nn_fill(0.999e0::float8, width)), row1), nn_times((SELECT nn_fill(0.0010000000000000009e0::float8, width)), nn_plus(nn_times(nn_minus(nn_plus(row2, (SELECT nn_underflow_guard(width))), (SELECT nn_underflow_guard(width))), nn_minus(nn_plus(row2, (SELECT nn_underflow_guard(width))), (SELECT nn_underflow_guard(width)))), (SELECT nn_underflow_guard(0.0010000000000000009e0::float8, width)))))
        FROM (SELECT unnest(variance) AS row1, unnest(decayed_grad) AS row2) AS zipped)::nn_matrix;
      variance_correction float8 := sqrt(1e0::float8 - exp(greatest(step_count * ln(0.999e0::float8), -110)));
    BEGIN
      RETURN ARRAY[
        ARRAY(
          SELECT nn_minus(row1, nn_pack(ARRAY(SELECT unnest(nn_times((SELECT nn_fill(step_size, width)), nn_plus(row2, (SELECT nn_underflow_guard(step_size, width))))::real[])::float8 / (sqrt(unnest(row3::real[])::float8) / variance_correction + 1e-8::float8))))
          FROM (SELECT unnest(value) AS row1, unnest(new_mean) AS row2, unnest(new_variance) AS row3) AS zipped)::nn_matrix,
        new_mean,
        new_variance];
    END;
  ELSE
    DECLARE
      value nn_matrix := state[tensor + 0 * stride];
      mean nn_matrix := state[tensor + 1 * stride];
      variance nn_matrix := state[tensor + 2 * stride];
      height integer := cardinality(value);
      width integer := nn_length(value[1]);
      step_count float8 := step + 1e0::float8;
      step_size float8 := rate / (1e0::float8 - exp(greatest(step_count * ln(0.9e0::float8), -110)));
      new_mean nn_matrix := ARRAY(
        SELECT nn_plus(nn_times((SELECT nn_fill(0.9e0::float8, width)), row1), nn_times((SELECT nn_fill(0.09999999999999998e0::float8, width)), nn_plus(row2, (SELECT nn_underflow_guard(0.09999999999999998e0::float8, width)))))
        FROM (SELECT unnest(mean) AS row1, unnest(gradient) AS row2) AS zipped)::nn_matrix;
      new_variance nn_matrix := ARRAY(
        SELECT nn_plus(nn_times((SELECT nn_fill(0.999e0::float8, width)), row1), nn_times((SELECT nn_fill(0.0010000000000000009e0::float8, width)), nn_plus(nn_times(nn_minus(nn_plus(row2, (SELECT nn_underflow_guard(width))), (SELECT nn_underflow_guard(width))), nn_minus(nn_plus(row2, (SELECT nn_underflow_guard(width))), (SELECT nn_underflow_guard(width)))), (SELECT nn_underflow_guard(0.0010000000000000009e0::float8, width)))))
        FROM (SELECT unnest(variance) AS row1, unnest(gradient) AS row2) AS zipped)::nn_matrix;
      variance_correction float8 := sqrt(1e0::float8 - exp(greatest(step_count * ln(0.999e0::float8), -110)));
    BEGIN
      RETURN ARRAY[
        ARRAY(
          SELECT nn_minus(row1, nn_pack(ARRAY(SELECT unnest(nn_times((SELECT nn_fill(step_size, width)), nn_plus(row2, (SELECT nn_underflow_guard(step_size, width))))::real[])::float8 / (sqrt(unnest(row3::real[])::float8) / variance_correction + 1e-8::float8))))
          FROM (SELECT unnest(value) AS row1, unnest(new_mean) AS row2, unnest(new_variance) AS row3) AS zipped)::nn_matrix,
        new_mean,
        new_variance];
    END;
  END IF;
