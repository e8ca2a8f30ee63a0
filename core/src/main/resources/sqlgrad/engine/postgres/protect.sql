DO $$
DECLARE
  home oid := (SELECT oid FROM pg_namespace WHERE nspname = current_schema());
  own record;
BEGIN
  -- Each object is set up once and then marked, so that what its owner grants later stays.
  FOR own IN
    SELECT oid::regclass AS name, CASE relkind WHEN 'r' THEN 'TABLE' WHEN 'v' THEN 'VIEW' ELSE 'SEQUENCE' END AS kind,
           relkind = 'r' AND NOT EXISTS (SELECT FROM pg_index WHERE indrelid = c.oid AND indisprimary) AS keyless
    FROM pg_class AS c
    WHERE relnamespace = home AND relname::text = ANY (${names}) AND obj_description(oid, 'pg_class') IS DISTINCT FROM 'sqlgrad'
  LOOP
    PERFORM nn_revoke_default_grants(own.name, '{SELECT}');
    IF own.keyless THEN
      EXECUTE format('ALTER TABLE %s REPLICA IDENTITY FULL', own.name); -- Or else a publication forbids DELETE.
    END IF;
    EXECUTE format('COMMENT ON %s %s IS %L', own.kind, own.name, 'sqlgrad');
  END LOOP;

  FOR own IN
    SELECT oid::regclass AS name FROM pg_class
    WHERE relkind = 'v' AND pg_has_role(relowner, 'USAGE') AND nn_view_options(reloptions) IS DISTINCT FROM reloptions
      AND starts_with(obj_description(oid, 'pg_class'), format('Scores of the sqlgrad model %s."', nn_quoted(current_schema())))
  LOOP
    EXECUTE format('ALTER VIEW %s SET (security_invoker = true)', own.name);
  END LOOP;
END $$;
