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
  batches bigint := v.batches;
  first_step bigint := v.steps - v.prior_steps;
  this_epoch integer := v.prior_epochs + first_step / batches + 1;
  batch_numbers integer[] := nn_batch_order(v, recipe, this_epoch);
  place bigint := first_step % batches;
  last_place bigint := least(batches, place + most_steps);
  state nn_matrix[] := nn_read_state(recipe);
  slot_count integer := cardinality(nn_slots(recipe.optimizer));
  tensor_count integer := cardinality(state) / slot_count;
  ahead integer := (array_position(nn_slots(recipe.optimizer), 'ahead') - 1) * tensor_count;
  input_weight integer := nn_input_weight(layers[1].kind);
  defers boolean := nn_defers(recipe, layers[1]); -- whether that weight's updates wait, to be applied several at once
  deferred nn_matrix[]; -- NULL whenever none is waiting
  -- With pieces of text, each slot of the embedding lies here, and the state has only the rows that a batch touches.
  tokens integer := layers[1].tokens;
  embedding nn_vector[];
  touched integer[];
  moved nn_vector[];
  input nn_matrix;
  input_t nn_matrix;
  target nn_matrix;
  counted integer;
  rate float8;
  pass record;
  gradients nn_matrix[];
  updated nn_matrix[];
  seen bigint := 0;
  total_loss float8 := 0;
BEGIN
  PERFORM nn_keep_memory();
  taken := 0;
  IF layers[1].kind = 'embedding_bag' THEN
    embedding := ARRAY(SELECT unnest(state[s * tensor_count + 1]) FROM generate_series(0, slot_count - 1) AS s);
  END IF;
  BEGIN
    LOOP
      rate := nn_rate(recipe.schedule, recipe.lr, first_step + taken, batches * v.epochs);
      taken := taken + 1;
      place := place + 1;
      EXECUTE format('SELECT input, input_t, target, cardinality(array_remove(targets, NULL)), touched
                      FROM nn_stage_%s WHERE split = ''train'' AND batch = $1', wanted)
      INTO STRICT input, input_t, target, counted, touched USING batch_numbers[place];
      IF embedding IS NOT NULL THEN
        layers[1].tokens := cardinality(touched);
        FOR s IN 0 .. slot_count - 1 LOOP
          state[s * tensor_count + 1] := ARRAY(SELECT embedding[s * tokens + unnest(touched)]);
        END LOOP;
      END IF;

      pass := nn_backpropagate(layers, CASE WHEN ahead IS NULL THEN state ELSE nn_iterates(state, ahead, tensor_count) END,
                               v.loss, nn_deferred_input(input, deferred), target, TRUE);
      diverged := NOT pass.loss <= ${largest_loss};
      EXIT WHEN diverged;
      seen := seen + counted;
      total_loss := total_loss + pass.loss * counted;

      gradients := pass.gradients;
      FOR t IN 1 .. tensor_count LOOP
        CONTINUE WHEN defers AND t = input_weight;
        updated := nn_update(
          recipe.optimizer, state, t, tensor_count,
          CASE t WHEN input_weight THEN nn_product(gradients[t], input_t) ELSE gradients[t] END,
          rate, v.steps + taken - 1, recipe.weight_decay);
        FOR s IN 1 .. cardinality(updated) LOOP
          state[t + (s - 1) * tensor_count] := updated[s];
        END LOOP;
      END LOOP;
      IF embedding IS NOT NULL THEN
        FOR s IN 0 .. slot_count - 1 LOOP
          moved := state[s * tensor_count + 1];
          FOR k IN 1 .. cardinality(touched) LOOP
            embedding[s * tokens + touched[k]] := moved[k];
          END LOOP;
        END LOOP;
      END IF;

      IF defers THEN
        state[input_weight] := nn_deferred_update(state[input_weight], gradients[input_weight], rate, deferred, input_t, place, last_place);
        deferred := nn_still_deferred(deferred, input, input_t, place, last_place);
      END IF;
      EXIT WHEN place = last_place OR (deferred IS NULL AND clock_timestamp() > started + seconds * interval '1 s');
    END LOOP;
    IF embedding IS NOT NULL THEN
      FOR s IN 0 .. slot_count - 1 LOOP
        state[s * tensor_count + 1] := embedding[s * tokens + 1 : (s + 1) * tokens];
      END LOOP;
    END IF;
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
  PERFORM nn_write_state(recipe, state);

  ${advance}

  PERFORM nn_record_traffic(v, this_epoch, traffic);
END $$;
