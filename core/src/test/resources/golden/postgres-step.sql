-- What this connection has put through the tables of this schema: rows, buffer hits, buffer reads.
CREATE OR REPLACE FUNCTION nn_traffic() RETURNS bigint[] LANGUAGE sql AS $$
  SELECT ARRAY[
    sum(pg_stat_get_xact_tuples_returned(part) + pg_stat_get_xact_tuples_inserted(part)
        + pg_stat_get_xact_tuples_updated(part) + pg_stat_get_xact_tuples_deleted(part)) FILTER (WHERE own),
    sum(pg_stat_get_xact_blocks_hit(part)),
    sum(pg_stat_get_xact_blocks_fetched(part) - pg_stat_get_xact_blocks_hit(part))]::bigint[]
  FROM pg_class AS t,
       LATERAL (VALUES (t.oid, TRUE), (t.reltoastrelid, FALSE)) AS heaps (heap, own),
       LATERAL (SELECT heap UNION ALL SELECT indexrelid FROM pg_index WHERE indrelid = heap) AS parts (part)
  WHERE t.relname LIKE 'nn\_%' AND t.relkind = 'r' AND t.relnamespace = (SELECT relnamespace FROM pg_class WHERE oid = 'nn_lease'::regclass)
$$;

CREATE OR REPLACE FUNCTION nn_batches(v nn_version) RETURNS bigint
IMMUTABLE RETURN (v.examples + v.batch - 1) / v.batch;

-- The one primitive of training: runs steps with the weights in variables, until the epoch, the
-- count or the time is up, then writes a checkpoint. If the loss diverges it writes nothing.
CREATE OR REPLACE FUNCTION nn_steps(
  wanted integer, most_steps bigint, seconds float8, OUT taken bigint, OUT mean_loss float8, OUT diverged boolean
) LANGUAGE plpgsql 
SET search_path FROM CURRENT SET jit = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
  started timestamptz := clock_timestamp();
  traffic_before bigint[] := nn_traffic();
  v nn_version := (SELECT nn_version FROM nn_version WHERE version = wanted);
  layers nn_version_layer[] := nn_layers(wanted);
  batches bigint := nn_batches(v);
  first_step bigint := v.steps - v.prior_steps;
  this_epoch integer := v.prior_epochs + first_step / batches + 1;
  slots text[] := nn_slots(v.optimizer);
  state nn_matrix[] := '{}'; -- every tensor's first slot, then every tensor's second
  tensor_count integer;
  batch_numbers integer[];
  block record;
  pass record;
  current nn_matrix[];
  rate float8;
  counted integer;
  seen bigint := 0;
  total_loss float8 := 0;
  traffic bigint[];
BEGIN
  PERFORM nn_keep_memory();
  UPDATE nn_lease SET epoch = this_epoch, batch_order = ARRAY(
    SELECT batch FROM (
      -- Each batch's place in an epoch. Both count from 0.
      SELECT batch,
             row_number() OVER (
               ORDER BY CASE WHEN v.shuffle THEN nn_random(v.seed, 'order:' || this_epoch || ':' || batch) END,
                        batch
             ) - 1 AS place
      FROM generate_series(0, batches - 1) AS numbers (batch)
    ) AS ordered ORDER BY place)
  WHERE model = v.model AND epoch IS DISTINCT FROM this_epoch;
  batch_numbers := (SELECT batch_order FROM nn_lease WHERE model = v.model);
  FOR s IN 1 .. cardinality(slots) LOOP
    state := state || nn_tensors(wanted, slots[s], TRUE);
  END LOOP;
  tensor_count := cardinality(state) / cardinality(slots);

  taken := 0;
  BEGIN
    LOOP
      EXECUTE format('SELECT * FROM nn_stage_%s WHERE split = ''train'' AND batch = $1', wanted)
      INTO STRICT block USING batch_numbers[first_step % batches + taken + 1];
      rate := nn_rate(v.schedule, v.lr, first_step + taken, batches * v.epochs);
      taken := taken + 1;
      pass := nn_backpropagate(layers, state[:tensor_count], v.loss, block.input, block.input_t, block.target);
      diverged := NOT pass.loss <= 1000000e0;
      EXIT WHEN diverged;
      FOR t IN 1 .. tensor_count LOOP
        current := '{}';
        FOR s IN 1 .. cardinality(slots) LOOP
          current[s] := state[(s - 1) * tensor_count + t];
        END LOOP;
        current := nn_update(v.optimizer, current, pass.gradients[t], rate, v.steps + taken - 1, v.weight_decay);
        FOR s IN 1 .. cardinality(slots) LOOP
          state[(s - 1) * tensor_count + t] := current[s];
        END LOOP;
      END LOOP;
      counted := cardinality(array_remove(block.targets, NULL));
      seen := seen + counted;
      total_loss := total_loss + pass.loss * counted;
      EXIT WHEN taken = most_steps OR (first_step + taken) % batches = 0
             OR clock_timestamp() > started + seconds * interval '1 s';
    END LOOP;
    diverged := diverged OR EXISTS (
      SELECT FROM (SELECT unnest(unnest(state[:tensor_count])) AS line) AS lines WHERE nn_dot(line, line) > 3e38);
  EXCEPTION WHEN data_exception THEN
    -- Overflow is an error here, where other engines give infinity.
    diverged := TRUE;
  END;
  IF diverged THEN
    RETURN;
  END IF;
  mean_loss := total_loss / seen;

  DELETE FROM nn_checkpoint WHERE version = wanted;
  INSERT INTO nn_checkpoint
  SELECT wanted, layer, parameter, slot, generate_series(0, height - 1), unnest(state[(s - 1) * tensor_count + t])::real[]
  FROM (SELECT *, row_number() OVER (ORDER BY layer, parameter COLLATE "C") AS t
        FROM nn_version_parameter WHERE version = wanted) AS parameters,
       unnest(slots) WITH ORDINALITY AS each_slot (slot, s);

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

  traffic := nn_traffic();
  UPDATE nn_version_epoch AS e
  SET table_rows = coalesce(e.table_rows, 0) + traffic[1] - traffic_before[1],
      buffer_hits = coalesce(e.buffer_hits, 0) + traffic[2] - traffic_before[2],
      buffer_reads = coalesce(e.buffer_reads, 0) + traffic[3] - traffic_before[3],
      temp_bytes = coalesce(e.temp_bytes, 0) + greatest(0, nn_temp_bytes() - l.temp_bytes)
  FROM nn_lease AS l
  WHERE e.version = wanted AND e.epoch = this_epoch AND l.model = v.model;
  UPDATE nn_lease SET temp_bytes = nn_temp_bytes() WHERE model = v.model;
END $$;

-- In nn_forward:
WHEN 'embedding' THEN
  DECLARE
    embedding nn_matrix := parameters[1];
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
  IF input_t IS NULL THEN
    DECLARE
      inputs integer := layer.inputs;
      units integer := layer.units;
      tokens integer := layer.tokens;
      batch integer := cardinality(output_grad);
    BEGIN
      RETURN ARRAY[
        ARRAY(
          SELECT (SELECT nn_fill(0e0::float8, inputs))
          FROM (SELECT generate_series(1, batch)) AS lines)::nn_matrix,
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
        NULL::nn_matrix,
        nn_scatter_add(output_grad, input, tokens, units)];
    END;
  END IF;

-- In nn_forward:
WHEN 'dense_relu' THEN
  DECLARE
    weight nn_matrix := parameters[2];
    bias nn_matrix := parameters[1];
    inputs integer := layer.inputs;
    units integer := layer.units;
    batch integer := cardinality(input);
    sum nn_matrix := ARRAY(
      SELECT nn_plus(line1, (SELECT (nn_transpose(bias))[1]))
      FROM (SELECT unnest(nn_product(input, weight)) AS line1) AS lines)::nn_matrix;
    active nn_matrix := nn_positive(sum);
  BEGIN
    RETURN ARRAY[
      ARRAY(
        SELECT nn_times(line1, line2)
        FROM (SELECT unnest(sum) AS line1, unnest(active) AS line2) AS lines)::nn_matrix,
      active];
  END;

-- In nn_backward:
WHEN 'dense_relu' THEN
  IF input_t IS NULL THEN
    DECLARE
      active nn_matrix := saved[2];
      weight nn_matrix := parameters[2];
      units integer := layer.units;
      inputs integer := layer.inputs;
      batch integer := cardinality(output_grad);
      sum_grad nn_matrix := ARRAY(
        SELECT nn_times(line1, line2)
        FROM (SELECT unnest(output_grad) AS line1, unnest(active) AS line2) AS lines)::nn_matrix;
      weight_t nn_matrix := nn_transpose(weight);
      sum_grad_t nn_matrix := nn_transpose(sum_grad);
      input_t nn_matrix := nn_transpose(input);
    BEGIN
      RETURN ARRAY[
        nn_product(sum_grad, weight_t),
        ARRAY(
          SELECT nn_fill(nn_dot(line1, (SELECT nn_fill(1, batch))), 1)
          FROM (SELECT unnest(sum_grad_t) AS line1) AS lines)::nn_matrix,
        nn_product(sum_grad_t, input_t)];
    END;
  ELSE
    DECLARE
      active nn_matrix := saved[2];
      units integer := layer.units;
      inputs integer := layer.inputs;
      batch integer := cardinality(output_grad);
      sum_grad nn_matrix := ARRAY(
        SELECT nn_times(line1, line2)
        FROM (SELECT unnest(output_grad) AS line1, unnest(active) AS line2) AS lines)::nn_matrix;
      sum_grad_t nn_matrix := nn_transpose(sum_grad);
    BEGIN
      RETURN ARRAY[
        NULL::nn_matrix,
        ARRAY(
          SELECT nn_fill(nn_dot(line1, (SELECT nn_fill(1, batch))), 1)
          FROM (SELECT unnest(sum_grad_t) AS line1) AS lines)::nn_matrix,
        nn_product(sum_grad_t, input_t)];
    END;
  END IF;

-- In nn_forward:
WHEN 'dense' THEN
  DECLARE
    weight nn_matrix := parameters[2];
    bias nn_matrix := parameters[1];
    inputs integer := layer.inputs;
    units integer := layer.units;
    batch integer := cardinality(input);
  BEGIN
    RETURN ARRAY[
      ARRAY(
        SELECT nn_plus(line1, (SELECT (nn_transpose(bias))[1]))
        FROM (SELECT unnest(nn_product(input, weight)) AS line1) AS lines)::nn_matrix];
  END;

-- In nn_backward:
WHEN 'dense' THEN
  IF input_t IS NULL THEN
    DECLARE
      weight nn_matrix := parameters[2];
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
          SELECT nn_fill(nn_dot(line1, (SELECT nn_fill(1, batch))), 1)
          FROM (SELECT unnest(output_grad_t) AS line1) AS lines)::nn_matrix,
        nn_product(output_grad_t, input_t)];
    END;
  ELSE
    DECLARE
      units integer := layer.units;
      inputs integer := layer.inputs;
      batch integer := cardinality(output_grad);
      output_grad_t nn_matrix := nn_transpose(output_grad);
    BEGIN
      RETURN ARRAY[
        NULL::nn_matrix,
        ARRAY(
          SELECT nn_fill(nn_dot(line1, (SELECT nn_fill(1, batch))), 1)
          FROM (SELECT unnest(output_grad_t) AS line1) AS lines)::nn_matrix,
        nn_product(output_grad_t, input_t)];
    END;
  END IF;

-- In nn_update:
WHEN 'adam' THEN
  IF weight_decay > 0 THEN
    DECLARE
      value nn_matrix := slots[1];
      mean nn_matrix := slots[2];
      variance nn_matrix := slots[3];
      height integer := cardinality(value);
      width integer := nn_length(value[1]);
      step_count float8 := step + 1e0::float8;
      step_size float8 := rate / (1e0::float8 - exp(greatest(step_count * ln(0.9e0::float8), -110)));
      decayed_grad nn_matrix := ARRAY(
        SELECT nn_plus(line1, nn_times((SELECT nn_fill(weight_decay, width)), nn_plus(line2, (SELECT nn_dust(weight_decay, width)))))
        FROM (SELECT unnest(gradient) AS line1, unnest(value) AS line2) AS lines)::nn_matrix;
      new_mean nn_matrix := ARRAY(
        SELECT nn_plus(nn_times((SELECT nn_fill(0.9e0::float8, width)), line1), nn_times((SELECT nn_fill(0.09999999999999998e0::float8, width)), nn_plus(line2, (SELECT nn_dust(0.09999999999999998e0::float8, width)))))
        FROM (SELECT unnest(mean) AS line1, unnest(decayed_grad) AS line2) AS lines)::nn_matrix;
      new_variance nn_matrix := ARRAY(
        SELECT nn_plus(nn_times((SELECT nn_fill(0.999e0::float8, width)), line1), nn_times((SELECT nn_fill(0.0010000000000000009e0::float8, width)), nn_plus(nn_times(nn_minus(nn_plus(line2, (SELECT nn_dust(width))), (SELECT nn_dust(width))), nn_minus(nn_plus(line2, (SELECT nn_dust(width))), (SELECT nn_dust(width)))), (SELECT nn_dust(0.0010000000000000009e0::float8, width)))))
        FROM (SELECT unnest(variance) AS line1, unnest(decayed_grad) AS line2) AS lines)::nn_matrix;
      variance_correction float8 := sqrt(1e0::float8 - exp(greatest(step_count * ln(0.999e0::float8), -110)));
    BEGIN
      RETURN ARRAY[
        ARRAY(
          SELECT nn_minus(line1, nn_pack(ARRAY(SELECT unnest(nn_times((SELECT nn_fill(step_size, width)), nn_plus(line2, (SELECT nn_dust(step_size, width))))::real[])::float8 / (sqrt(unnest(line3::real[])::float8) / variance_correction + 1e-8::float8))))
          FROM (SELECT unnest(value) AS line1, unnest(new_mean) AS line2, unnest(new_variance) AS line3) AS lines)::nn_matrix,
        new_mean,
        new_variance];
    END;
  ELSE
    DECLARE
      value nn_matrix := slots[1];
      mean nn_matrix := slots[2];
      variance nn_matrix := slots[3];
      height integer := cardinality(value);
      width integer := nn_length(value[1]);
      step_count float8 := step + 1e0::float8;
      step_size float8 := rate / (1e0::float8 - exp(greatest(step_count * ln(0.9e0::float8), -110)));
      new_mean nn_matrix := ARRAY(
        SELECT nn_plus(nn_times((SELECT nn_fill(0.9e0::float8, width)), line1), nn_times((SELECT nn_fill(0.09999999999999998e0::float8, width)), nn_plus(line2, (SELECT nn_dust(0.09999999999999998e0::float8, width)))))
        FROM (SELECT unnest(mean) AS line1, unnest(gradient) AS line2) AS lines)::nn_matrix;
      new_variance nn_matrix := ARRAY(
        SELECT nn_plus(nn_times((SELECT nn_fill(0.999e0::float8, width)), line1), nn_times((SELECT nn_fill(0.0010000000000000009e0::float8, width)), nn_plus(nn_times(nn_minus(nn_plus(line2, (SELECT nn_dust(width))), (SELECT nn_dust(width))), nn_minus(nn_plus(line2, (SELECT nn_dust(width))), (SELECT nn_dust(width)))), (SELECT nn_dust(0.0010000000000000009e0::float8, width)))))
        FROM (SELECT unnest(variance) AS line1, unnest(gradient) AS line2) AS lines)::nn_matrix;
      variance_correction float8 := sqrt(1e0::float8 - exp(greatest(step_count * ln(0.999e0::float8), -110)));
    BEGIN
      RETURN ARRAY[
        ARRAY(
          SELECT nn_minus(line1, nn_pack(ARRAY(SELECT unnest(nn_times((SELECT nn_fill(step_size, width)), nn_plus(line2, (SELECT nn_dust(step_size, width))))::real[])::float8 / (sqrt(unnest(line3::real[])::float8) / variance_correction + 1e-8::float8))))
          FROM (SELECT unnest(value) AS line1, unnest(new_mean) AS line2, unnest(new_variance) AS line3) AS lines)::nn_matrix,
        new_mean,
        new_variance];
    END;
  END IF;
