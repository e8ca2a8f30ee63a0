-- A view reads with its owner's rights unless told otherwise, and the owner is exempt from row security.
CREATE OR REPLACE FUNCTION nn_view_options(options text[]) RETURNS text[] STABLE
RETURN CASE WHEN current_setting('server_version_num')::integer < 150000 OR array_to_string(options, ',') ~ 'security_invoker'
            THEN options ELSE options || 'security_invoker=true'::text END;

-- PostgreSQL 14 has no security_invoker, but a function in a view does run as the reader. The argument
-- is a NULL of the table's row type.
CREATE OR REPLACE FUNCTION nn_visible_rows(sample anyelement) RETURNS SETOF anyelement LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN QUERY EXECUTE pg_catalog.format('SELECT * FROM %s', pg_catalog.pg_typeof(sample));
END $$;

-- The same for a query.
CREATE OR REPLACE FUNCTION nn_visible_result(query text) RETURNS SETOF record LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN QUERY EXECUTE query;
END $$;

CREATE OR REPLACE FUNCTION nn_sees_all(source regclass) RETURNS boolean STABLE
RETURN has_table_privilege(source, 'SELECT') AND NOT row_security_active(source);

-- A view keeps its options. One whose columns change must be made anew, and is then given its owner
-- and exactly its grants again.
CREATE OR REPLACE FUNCTION nn_replace_view(name text, query text) RETURNS void LANGUAGE plpgsql ${pinned} AS $$
DECLARE
  old pg_class := (SELECT c FROM pg_class AS c WHERE oid = to_regclass(name));
  creation text := format('VIEW %s %s AS %s', name, 'WITH (' || array_to_string(nn_view_options(old.reloptions), ', ') || ')', query);
  grants jsonb;
  statement text;
BEGIN
  EXECUTE 'CREATE OR REPLACE ' || creation;
EXCEPTION WHEN invalid_table_definition THEN
  SELECT jsonb_agg(jsonb_build_array(attname, format('GRANT %s %s ON %s TO %s%s', privilege_type, '(' || quote_ident(attname) || ')', name,
                                                     nn_role_name(grantee),
                                                     CASE WHEN is_grantable THEN ' WITH GRANT OPTION' END)))
  INTO grants
  FROM (SELECT NULL, old.relacl UNION ALL SELECT attname, attacl FROM pg_attribute WHERE attrelid = old.oid) AS lists (attname, list),
       aclexplode(list);
  EXECUTE format('DROP VIEW %1$s; CREATE %2$s; ALTER VIEW %1$s OWNER TO %3$s', name, creation, old.relowner::regrole);
  FOR statement IN
    SELECT format('REVOKE ALL ON %s FROM %s', name, nn_role_name(grantee))
    FROM pg_class, aclexplode(relacl) WHERE oid = name::regclass AND grantee <> relowner
  LOOP
    EXECUTE statement;
  END LOOP;
  FOR statement IN
    SELECT g ->> 1 FROM jsonb_array_elements(grants) AS g
    WHERE g ->> 0 IS NULL OR g ->> 0 IN (SELECT attname FROM pg_attribute WHERE attrelid = name::regclass)
  LOOP
    EXECUTE statement;
  END LOOP;
END $$;

CREATE OR REPLACE FUNCTION nn_view_definition(name regclass) RETURNS text
LANGUAGE sql STABLE SET search_path = pg_catalog SET quote_all_identifiers = off SET datestyle = ISO AS 'SELECT pg_get_viewdef(name)';
