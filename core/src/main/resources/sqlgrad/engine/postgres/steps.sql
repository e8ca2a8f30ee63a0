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
) LANGUAGE plpgsql ${settings} AS $$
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
      ${order}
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
      diverged := NOT pass.loss <= ${largest_loss};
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

  ${advance}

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
