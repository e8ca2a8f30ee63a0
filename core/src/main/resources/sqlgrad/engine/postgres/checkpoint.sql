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

-- A state is every tensor's first slot, then every tensor's second.
CREATE OR REPLACE FUNCTION nn_read_state(v nn_version_recipe) RETURNS nn_matrix[] LANGUAGE plpgsql AS $$
BEGIN
  RETURN ARRAY(SELECT unnest(nn_tensors(v.version, slot, TRUE)) FROM unnest(nn_slots(v.optimizer)) AS slot);
END $$;

CREATE OR REPLACE FUNCTION nn_write_state(v nn_version_recipe, state nn_matrix[]) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  DELETE FROM nn_checkpoint WHERE version = v.version;
  INSERT INTO nn_checkpoint
  SELECT v.version, layer, parameter, slot, generate_series(0, height - 1), unnest(state[place])::real[]
  FROM (SELECT *, row_number() OVER (ORDER BY s, layer, parameter COLLATE "C") AS place
        FROM nn_version_parameter, unnest(nn_slots(v.optimizer)) WITH ORDINALITY AS each_slot (slot, s)
        WHERE version = v.version) AS parameters;
END $$;
