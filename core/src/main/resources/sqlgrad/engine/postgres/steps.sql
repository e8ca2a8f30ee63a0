-- The one primitive of training: runs steps with the weights in variables, until the epoch, the
-- count or the time is up, then writes a checkpoint. If the loss diverges it writes nothing.
CREATE OR REPLACE FUNCTION nn_steps(
  wanted integer, most_steps bigint, seconds float8, OUT taken bigint, OUT mean_loss float8, OUT diverged boolean
) LANGUAGE plpgsql ${settings} AS $$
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
      diverged := NOT loss <= ${largest_loss};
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
  ${advance}
  PERFORM nn_record_traffic(v, this_epoch, traffic);
END $$;
