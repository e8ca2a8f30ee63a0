CREATE OR REPLACE FUNCTION nn_temp_bytes() RETURNS bigint LANGUAGE sql AS $$
  SELECT pg_stat_clear_snapshot();
  SELECT pg_stat_get_db_temp_bytes(oid) FROM pg_database WHERE datname = current_database()
$$;

-- A trainer locks its lease in each of its transactions, and they follow each other closely. So one
-- that lies unlocked has been left behind if it is old, or if the process that renewed it is gone.
CREATE OR REPLACE FUNCTION nn_is_fresh(l nn_lease) RETURNS boolean LANGUAGE sql AS $$
  SELECT pg_stat_clear_snapshot();
  SELECT CASE WHEN pg_is_in_recovery() THEN l.renewed_at > clock_timestamp() - interval '1 min'
              ELSE l.renewed_at > clock_timestamp() - interval '2 s' AND l.backend IN (SELECT pid FROM pg_stat_activity) END
$$;

CREATE OR REPLACE FUNCTION nn_is_locked(locker xid) RETURNS boolean
RETURN EXISTS (SELECT FROM pg_locks WHERE transactionid = locker);

CREATE OR REPLACE FUNCTION nn_in_training() RETURNS SETOF text LANGUAGE sql ${pinned}
AS 'SELECT model::text FROM nn_lease AS l WHERE nn_is_locked(xmax) OR nn_is_fresh(l)';

-- It waits only for as long as a dead trainer can seem alive.
CREATE OR REPLACE FUNCTION nn_claim(name text) RETURNS uuid
LANGUAGE plpgsql ${pinned} SET lock_timeout = '500ms' AS $$
DECLARE
  me uuid := gen_random_uuid();
  started timestamptz := clock_timestamp();
  first_seen timestamptz := (SELECT renewed_at FROM nn_lease WHERE model = name);
BEGIN
  LOOP
    DELETE FROM nn_lease WHERE model IN (
      SELECT model FROM nn_lease AS l WHERE model = name AND NOT nn_is_fresh(l) FOR UPDATE SKIP LOCKED);
    INSERT INTO nn_lease SELECT name, me, clock_timestamp(), pg_backend_pid(), nn_temp_bytes()
    WHERE NOT EXISTS (SELECT FROM nn_lease WHERE model = name) ON CONFLICT DO NOTHING;
    IF FOUND THEN
      PERFORM nn_save(version) FROM nn_saved_position WHERE model = name;
      RETURN me;
    END IF;
    EXIT WHEN (SELECT renewed_at IS DISTINCT FROM first_seen OR (nn_is_locked(xmax) AND clock_timestamp() > started + '600 ms')
               FROM nn_lease WHERE model = name);
    PERFORM pg_sleep(0.05);
  END LOOP;
  RAISE lock_not_available;
EXCEPTION WHEN lock_not_available THEN
  RAISE 'model "%" is being trained by someone else', name;
END $$;

-- Call it first in a transaction, to lock the lease, and last, to renew it.
CREATE OR REPLACE FUNCTION nn_renew(me uuid) RETURNS void LANGUAGE plpgsql ${pinned} AS $$
BEGIN
  UPDATE nn_lease SET renewed_at = clock_timestamp(), backend = pg_backend_pid() WHERE trainer = me;
  IF NOT FOUND THEN
    RAISE 'this run paused, and another has taken over its model';
  END IF;
  BEGIN
    -- So that the server stops working for a trainer that was killed. Not every system can.
    PERFORM set_config('client_connection_check_interval', '200ms', TRUE);
  EXCEPTION WHEN invalid_parameter_value THEN
    NULL;
  END;
END $$;

-- Also drops the staged examples of this run, and of runs that died.
CREATE OR REPLACE FUNCTION nn_release(me uuid) RETURNS void LANGUAGE plpgsql ${pinned} AS $$
DECLARE
  stage regclass;
BEGIN
  PERFORM nn_save(version) FROM nn_saved_position JOIN nn_lease USING (model) WHERE trainer = me;
  DELETE FROM nn_lease WHERE trainer IN (
    SELECT trainer FROM nn_lease AS l
    WHERE trainer = me OR (NOT nn_is_fresh(l) AND (backend NOT IN (SELECT pid FROM pg_stat_activity)
                                                   OR renewed_at < clock_timestamp() - interval '1 hour'))
    FOR UPDATE SKIP LOCKED);
  FOR stage IN
    SELECT oid FROM pg_class
    WHERE relnamespace = (SELECT relnamespace FROM pg_class WHERE oid = 'nn_lease'::regclass)
      AND relname ~ '^nn_stage_\d+$' AND obj_description(oid, 'pg_class') = 'sqlgrad' AND pg_has_role(relowner, 'USAGE')
      AND relname NOT IN (SELECT 'nn_stage_' || version FROM nn_version JOIN nn_lease USING (model))
  LOOP
    BEGIN
      EXECUTE format('LOCK TABLE %1$s NOWAIT; DROP TABLE %1$s', stage);
    EXCEPTION WHEN lock_not_available OR undefined_table OR syntax_error THEN
      NULL; -- Another run is dropping it, or is staging it anew.
    END;
  END LOOP;

  PERFORM nn_drop_compiled(FALSE);
  -- Old checkpoints need not wait for a vacuum if nobody has a current one.
  IF NOT EXISTS (SELECT FROM nn_lease) AND current_setting('transaction_isolation') = 'read committed' THEN
    BEGIN
      LOCK TABLE nn_checkpoint, nn_recent_checkpoint NOWAIT;
      IF NOT EXISTS (SELECT FROM nn_checkpoint) THEN
        TRUNCATE nn_checkpoint, nn_recent_checkpoint;
      END IF;
    EXCEPTION WHEN lock_not_available OR insufficient_privilege THEN
      NULL;
    END;
  END IF;
END $$;
