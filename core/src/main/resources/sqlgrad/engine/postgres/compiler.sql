-- A version may have routines of its own, for its `encoder`, `network` or `weights`, which are faster than those that
-- suit any version. They give the same answers, so they are only a cache. Anyone can read their text, so it holds no weight, name or value.

-- What each routine begins with.
CREATE OR REPLACE FUNCTION nn_routine_title(wanted integer) RETURNS text LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
  RETURN (SELECT format('-- For version %s, of %s.', version, extract(epoch FROM created_at)) FROM nn_version WHERE version = wanted);
END $$;

CREATE OR REPLACE FUNCTION nn_routine_in(kind text, slot integer) RETURNS oid STABLE PARALLEL SAFE
RETURN to_regproc(format('%I.nn_%s_%s', current_schema(), kind, slot));

-- The few slots that a version's routines may take.
CREATE OR REPLACE FUNCTION nn_routine_slots(wanted integer) RETURNS integer[] IMMUTABLE PARALLEL SAFE
RETURN ARRAY[wanted % ${slots}, (wanted + 1) % ${slots}, (wanted + 2) % ${slots}, (wanted + 3) % ${slots}];

-- The slot of a version's routine, if it has one that may be called and trusted.
CREATE OR REPLACE FUNCTION nn_routine_slot(kind text, wanted integer, OUT slot integer) LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
  title text := nn_routine_title(wanted);
BEGIN
  FOREACH slot IN ARRAY nn_routine_slots(wanted) LOOP
    IF EXISTS (SELECT FROM (SELECT * FROM pg_proc WHERE oid = nn_routine_in(kind, slot) OFFSET 0) AS own
               WHERE starts_with(prosrc, title) AND has_function_privilege(oid, 'EXECUTE') AND has_table_privilege(proowner, 'nn_name'::regclass, 'UPDATE')) THEN
      RETURN;
    END IF;
  END LOOP;
  slot := NULL;
END $$;

-- The text that a version's routine should have. NULL if it would not gain by one.
CREATE OR REPLACE FUNCTION nn_routine_source(kind text, wanted integer) RETURNS text LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN nn_routine_title(wanted) || E'\n' || replace(
    CASE kind WHEN 'encoder' THEN nn_encoder_source(wanted) WHEN 'network' THEN nn_network_source(wanted) ELSE nn_weights_source(wanted) END,
    '@', quote_ident(current_schema()));
END $$;

-- It changes with any stored row that a routine's plan holds, and is far quicker to read than they are.
CREATE OR REPLACE FUNCTION nn_stamp(kind text, wanted integer) RETURNS bigint LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
  IF kind = 'encoder' THEN
    RETURN (SELECT bit_xor(hash_record_extended((xmin, ctid), 0)) FROM nn_version_input WHERE version = wanted)
         # (SELECT bit_xor(hash_record_extended((xmin, ctid), 1)) FROM nn_version_feature WHERE version = wanted);
  END IF;
  RETURN (SELECT bit_xor(hash_record_extended((xmin, ctid), 0)) FROM nn_version_tensor WHERE version = wanted AND slot = 'value')
       # (SELECT bit_xor(hash_record_extended((xmin, ctid), 1)) FROM nn_version_layer WHERE version = wanted);
END $$;

-- The stamp when a routine is planned, unless its text no longer suits the rows. Given any other, the routine gives NULL.
CREATE OR REPLACE FUNCTION nn_planned_stamp(kind text, wanted integer) RETURNS bigint LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE ${settings} AS $$
DECLARE
  routine oid := nn_routine_in(kind, nn_routine_slot(kind, wanted));
BEGIN
  RETURN CASE WHEN nn_routine_source(kind, wanted) = (SELECT prosrc FROM pg_proc WHERE oid = routine) THEN nn_stamp(kind, wanted) END;
END $$;

-- Writes those of a version's routines that it would gain by, and lacks.
CREATE OR REPLACE FUNCTION nn_compile(wanted integer) RETURNS void LANGUAGE plpgsql ${settings} AS $$
DECLARE
  definition text;
BEGIN
  FOR definition IN
    SELECT format('CREATE FUNCTION nn_%s_%s%s LANGUAGE plpgsql STABLE PARALLEL SAFE AS %L', kind, free, signature, source)
    FROM (VALUES ('encoder', '(stamp bigint, numbers float8[], texts varchar[], fold bigint) RETURNS nn_vector'),
                 ('network', '(stamp bigint, input nn_vector) RETURNS float8[]'),
                 ('weights', '(stamp bigint) RETURNS nn_matrix[]')) AS kinds (kind, signature),
      LATERAL (SELECT slot AS free FROM unnest(nn_routine_slots(wanted)) AS slot WHERE nn_routine_in(kind, slot) IS NULL LIMIT 1) AS slots,
      coalesce(CASE WHEN nn_routine_slot(kind, wanted) IS NULL THEN nn_routine_source(kind, wanted) END) AS source
    WHERE nn_has_pgvector() AND has_schema_privilege(current_schema(), 'CREATE') AND source IS NOT NULL
  LOOP
    EXECUTE definition;
  END LOOP;
END $$;

-- Drops the routines of versions that are gone, or else all.
CREATE OR REPLACE FUNCTION nn_drop_compiled(even_current boolean) RETURNS void LANGUAGE plpgsql ${settings} AS $$
DECLARE
  routine regprocedure;
BEGIN
  FOR routine IN
    SELECT oid FROM pg_proc
    WHERE pronamespace = quote_ident(current_schema())::regnamespace AND proname ~ '^nn_(encoder|network|weights)_\d+$' AND starts_with(prosrc, '-- For version ')
      AND pg_has_role(proowner, 'USAGE') AND (even_current OR split_part(prosrc, E'\n', 1) NOT IN (SELECT nn_routine_title(version) FROM nn_version))
  LOOP
    CONTINUE WHEN NOT pg_try_advisory_xact_lock(hashtext('sqlgrad routine'), routine::oid::integer); -- Another run is dropping it.
    EXECUTE format('DROP FUNCTION IF EXISTS %s', routine);
  END LOOP;
END $$;

-- A published version's tensors.
CREATE OR REPLACE FUNCTION nn_weights(wanted integer, OUT tensors nn_matrix[]) LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
  slot integer := nn_routine_slot('weights', wanted);
BEGIN
  IF slot IS NOT NULL THEN
    EXECUTE format('SELECT nn_weights_%s($1)', slot) INTO tensors USING nn_stamp('weights', wanted);
  END IF;
  tensors := coalesce(tensors, nn_tensors(wanted, 'value', FALSE));
END $$;

-- A name is looked up only when its line is reached, so these can call routines that do not exist yet.
DO $install$ BEGIN PERFORM nn_define($home$
CREATE OR REPLACE FUNCTION nn_compiled_inputs(slot integer, stamp bigint, numbers float8[], texts varchar[], fold bigint) RETURNS nn_vector
LANGUAGE plpgsql STABLE PARALLEL SAFE COST 1000 SET search_path FROM CURRENT AS $$
BEGIN
  ${call_encoder}
END $$;

CREATE OR REPLACE FUNCTION nn_compiled_output(slot integer, stamp bigint, input nn_vector) RETURNS float8[]
LANGUAGE plpgsql STABLE PARALLEL SAFE COST 1000 SET search_path FROM CURRENT AS $$
BEGIN
  ${call_network}
END $$
$home$); END $install$;
