-- What ALTER DEFAULT PRIVILEGES gives other roles on a new table, view or sequence like this one.
CREATE OR REPLACE FUNCTION nn_default_grants(relation regclass) RETURNS TABLE (grantee oid, privilege_type text)
LANGUAGE sql STABLE AS $$
  SELECT grantee, privilege_type
  FROM pg_class AS c, pg_default_acl, aclexplode(defaclacl)
  WHERE c.oid = relation AND defaclrole = relowner AND defaclnamespace IN (0, relnamespace)
    AND defaclobjtype = CASE relkind WHEN 'S' THEN 'S' ELSE 'r' END AND grantee <> relowner
$$;

CREATE OR REPLACE FUNCTION nn_role_name(role oid) RETURNS text STABLE
RETURN CASE role WHEN 0 THEN 'PUBLIC' ELSE role::regrole::text END;

CREATE OR REPLACE FUNCTION nn_revoke_default_grants(relation regclass, kept text[]) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  given record;
BEGIN
  FOR given IN SELECT * FROM nn_default_grants(relation) WHERE privilege_type <> ALL (kept) LOOP
    EXECUTE format('REVOKE %s ON %s FROM %s CASCADE', given.privilege_type, relation, nn_role_name(given.grantee));
  END LOOP;
END $$;
