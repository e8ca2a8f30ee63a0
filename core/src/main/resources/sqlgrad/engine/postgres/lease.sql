CREATE OR REPLACE FUNCTION nn_temp_bytes() RETURNS bigint LANGUAGE sql AS $$
  SELECT pg_stat_clear_snapshot();
  SELECT pg_stat_get_db_temp_bytes(oid) FROM pg_database WHERE datname = current_database()
$$;

-- A trainer locks its lease in each of its transactions, and they follow each other closely. So a
-- lease that lies unlocked and unrenewed has been left behind.
CREATE OR REPLACE FUNCTION nn_claim(name text) RETURNS uuid
LANGUAGE plpgsql SET search_path FROM CURRENT SET lock_timeout = '1s' AS $$
DECLARE
  me uuid := gen_random_uuid();
  first_seen timestamptz := (SELECT renewed_at FROM nn_lease WHERE model = name);
  deadline timestamptz := clock_timestamp() + '5 s';
BEGIN
  WHILE clock_timestamp() < deadline LOOP
    DELETE FROM nn_lease WHERE model IN (
      SELECT model FROM nn_lease WHERE model = name AND renewed_at < clock_timestamp() - interval '2 s'
      FOR UPDATE SKIP LOCKED);
    INSERT INTO nn_lease SELECT name, me, clock_timestamp(), nn_temp_bytes()
    WHERE NOT EXISTS (SELECT FROM nn_lease WHERE model = name) ON CONFLICT DO NOTHING;
    IF FOUND THEN
      RETURN me;
    END IF;
    EXIT WHEN first_seen IS DISTINCT FROM (SELECT renewed_at FROM nn_lease WHERE model = name);
    PERFORM pg_sleep(0.05);
  END LOOP;
  RAISE lock_not_available;
EXCEPTION WHEN lock_not_available THEN
  RAISE 'model "%" is being trained by someone else', name;
END $$;

-- Call it first in a transaction, to lock the lease, and last, to renew it.
CREATE OR REPLACE FUNCTION nn_renew(me uuid) RETURNS void LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
  UPDATE nn_lease SET renewed_at = clock_timestamp() WHERE trainer = me;
  IF NOT FOUND THEN
    RAISE 'this run paused, and another has taken over its model';
  END IF;
END $$;

-- Also drops the staged examples of this run, and of runs that died.
CREATE OR REPLACE FUNCTION nn_release(me uuid) RETURNS void LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
  stage regclass;
BEGIN
  DELETE FROM nn_lease WHERE trainer = me;
  FOR stage IN
    SELECT oid FROM pg_class
    WHERE relnamespace = (SELECT relnamespace FROM pg_class WHERE oid = 'nn_lease'::regclass)
      AND relname ~ '^nn_stage_\d+$' AND obj_description(oid, 'pg_class') = 'sqlgrad' AND pg_has_role(relowner, 'USAGE')
      AND relname NOT IN (SELECT 'nn_stage_' || version FROM nn_version JOIN nn_lease USING (model)
                          WHERE renewed_at > clock_timestamp() - interval '1 day')
  LOOP
    EXECUTE format('DROP TABLE IF EXISTS %s', stage);
  END LOOP;

  -- Old checkpoints need not wait for a vacuum if nobody has a current one.
  IF NOT EXISTS (SELECT FROM nn_lease) AND current_setting('transaction_isolation') = 'read committed' THEN
    BEGIN
      LOCK TABLE nn_checkpoint NOWAIT;
      IF NOT EXISTS (SELECT FROM nn_checkpoint) THEN
        TRUNCATE nn_checkpoint;
      END IF;
    EXCEPTION WHEN lock_not_available OR insufficient_privilege THEN
      NULL;
    END;
  END IF;
END $$;
