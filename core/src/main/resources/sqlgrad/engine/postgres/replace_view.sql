-- A view whose columns change must be made anew, and is then given its owner and grants again.
CREATE OR REPLACE FUNCTION nn_replace_view(name text, query text) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  restore text;
BEGIN
  EXECUTE format('CREATE OR REPLACE VIEW %s AS %s', name, query);
EXCEPTION WHEN invalid_table_definition THEN
  SELECT format('ALTER VIEW %s OWNER TO %s;', name, relowner::regrole) || coalesce((
           SELECT string_agg(format('GRANT %s ON %s TO %s%s;', privilege_type, name,
                                    CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END,
                                    CASE WHEN is_grantable THEN ' WITH GRANT OPTION' END), ' ')
           FROM aclexplode(relacl)), '')
  INTO restore FROM pg_class WHERE oid = name::regclass;
  EXECUTE format('DROP VIEW %1$s; CREATE VIEW %1$s AS %2$s; %3$s', name, query, restore);
END $$;
