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

-- Adds what has gone through the tables since an earlier nn_traffic() to an epoch's row.
CREATE OR REPLACE FUNCTION nn_record_traffic(v nn_version, this_epoch integer, earlier bigint[]) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
  traffic bigint[] := nn_traffic();
BEGIN
  UPDATE nn_version_epoch AS e
  SET table_rows = coalesce(e.table_rows, 0) + traffic[1] - earlier[1],
      buffer_hits = coalesce(e.buffer_hits, 0) + traffic[2] - earlier[2],
      buffer_reads = coalesce(e.buffer_reads, 0) + traffic[3] - earlier[3],
      temp_bytes = coalesce(e.temp_bytes, 0) + greatest(0, nn_temp_bytes() - l.temp_bytes)
  FROM nn_lease AS l
  WHERE e.version = v.version AND e.epoch = this_epoch AND l.model = v.model;
  UPDATE nn_lease SET temp_bytes = nn_temp_bytes() WHERE model = v.model;
END $$;

-- An epoch's batches in the order of its steps. The lease keeps them from one call to the next.
CREATE OR REPLACE FUNCTION nn_batch_order(v nn_version, recipe nn_version_recipe, this_epoch integer) RETURNS integer[] LANGUAGE plpgsql AS $$
BEGIN
  UPDATE nn_lease SET epoch = this_epoch, batch_order = ARRAY(
    SELECT batch FROM (
      ${order}
    ) AS ordered ORDER BY place)
  WHERE model = v.model AND epoch IS DISTINCT FROM this_epoch;
  RETURN (SELECT batch_order FROM nn_lease WHERE model = v.model);
END $$;

-- The column goes with its type if pgvector comes or goes, so it is added apart.
DO $$
BEGIN
  IF NOT EXISTS (SELECT FROM pg_attribute WHERE attrelid = 'nn_recent_checkpoint'::regclass AND attname = 'state') THEN
    ALTER TABLE nn_recent_checkpoint ADD state nn_matrix[], ALTER state SET STORAGE EXTERNAL;
  END IF;
END $$;

-- A state is every tensor's first slot, then every tensor's second.
CREATE OR REPLACE FUNCTION nn_read_state(wanted integer) RETURNS nn_matrix[] LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
  RETURN coalesce(
    (SELECT state FROM nn_recent_checkpoint WHERE version = wanted),
    ARRAY(SELECT unnest(nn_tensors(wanted, slot, TRUE)) FROM nn_version_recipe, unnest(nn_slots(optimizer)) AS slot WHERE version = wanted));
END $$;

-- Call it before the version's position moves on.
CREATE OR REPLACE FUNCTION nn_write_state(v nn_version, latest nn_matrix[]) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  PERFORM nn_save(version) FROM nn_saved_position WHERE version = v.version AND saved_at < clock_timestamp() - interval '40 s';
  INSERT INTO nn_saved_position
  SELECT v.version, v.model, clock_timestamp(), v.steps, jsonb_agg(e) FROM nn_version_epoch AS e WHERE version = v.version
  ON CONFLICT DO NOTHING;
  INSERT INTO nn_recent_checkpoint (version, state) VALUES (v.version, latest) ON CONFLICT (version) DO UPDATE SET state = excluded.state;
END $$;

-- Brings nn_checkpoint up to date. If a crash took the latest checkpoint, the version goes back to the one before.
CREATE OR REPLACE FUNCTION nn_save(wanted integer) RETURNS void LANGUAGE plpgsql ${settings} AS $$
DECLARE
  saved nn_saved_position;
  latest nn_matrix[];
BEGIN
  DELETE FROM nn_saved_position WHERE version = wanted RETURNING * INTO saved;
  DELETE FROM nn_recent_checkpoint WHERE version = wanted RETURNING state INTO latest;
  IF saved.version IS NULL OR NOT EXISTS (SELECT FROM nn_checkpoint WHERE version = wanted) THEN
    RETURN;
  ELSIF latest IS NULL THEN
    UPDATE nn_version SET steps = saved.steps WHERE version = wanted;
    DELETE FROM nn_version_epoch WHERE version = wanted;
    INSERT INTO nn_version_epoch SELECT * FROM jsonb_populate_recordset(NULL::nn_version_epoch, saved.epochs);
    RETURN;
  END IF;
  DELETE FROM nn_checkpoint WHERE version = wanted;
  INSERT INTO nn_checkpoint
  SELECT wanted, layer, parameter, slot, generate_series(0, height - 1), unnest(latest[place])::real[]
  FROM (SELECT *, row_number() OVER (ORDER BY s, layer, parameter COLLATE "C") AS place
        FROM nn_version_parameter JOIN nn_version_recipe USING (version), unnest(nn_slots(optimizer)) WITH ORDINALITY AS each_slot (slot, s)
        WHERE version = wanted) AS parameters;
END $$;
