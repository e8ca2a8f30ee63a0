SET LOCAL client_encoding = 'UTF8';
${settings}

-- Everything below is created in one schema, and each function remembers it as its search_path.
DO $$
DECLARE
  home text := coalesce(${name}, current_schema());
BEGIN
  IF home IS NULL THEN
    RAISE 'no schema has been selected to install into. Name one with --schema.';
  END IF;
  IF current_setting('server_version_num')::integer < 140000 THEN
    RAISE 'sqlgrad needs PostgreSQL 14 or later';
  END IF;
  PERFORM pg_advisory_xact_lock(hashtext('sqlgrad install'), hashtext(home));
  IF NOT EXISTS (SELECT FROM pg_namespace WHERE nspname = home) THEN
    EXECUTE format('CREATE SCHEMA %I', home);
  END IF;
  PERFORM set_config('search_path', format('%I, pg_temp', home), TRUE);
  PERFORM set_config('client_min_messages', 'warning', TRUE);
  PERFORM set_config('check_function_bodies', 'off', TRUE);
END $$;
