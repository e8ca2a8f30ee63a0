WITH
t AS (SELECT * FROM pg_class WHERE oid = ${table}::regclass),
new_key AS (SELECT attnum FROM pg_attribute WHERE attrelid = ${table}::regclass AND attname = ${key}),
grants AS (SELECT grantee, privilege_type FROM t, aclexplode(relacl) WHERE grantee <> relowner),
default_grants AS (SELECT grantee, privilege_type FROM t, ${schema}.nn_default_grants(t.oid))
SELECT pg_describe_object(classid, objid, 0) AS attachment
FROM pg_depend LEFT JOIN pg_constraint AS c ON classid = 'pg_constraint'::regclass AND c.oid = objid
WHERE refclassid = 'pg_class'::regclass AND refobjid = ${table}::regclass AND deptype IN ('a', 'n')
  AND (contype = 'n' OR (contype = 'p' AND conkey = ARRAY(TABLE new_key))) IS NOT TRUE
UNION
SELECT 'NOT NULL on ' || attname FROM pg_attribute
WHERE attrelid = ${table}::regclass AND attnum > 0 AND attnotnull AND attnum NOT IN (TABLE new_key)
UNION
SELECT attachment FROM t, LATERAL (VALUES
  ('its row security', relrowsecurity),
  ('its owner', pg_get_userbyid(relowner) <> current_user),
  ('its grants', EXISTS ((TABLE grants EXCEPT TABLE default_grants) UNION (TABLE default_grants EXCEPT TABLE grants))
                 OR EXISTS (SELECT FROM pg_attribute WHERE attrelid = t.oid AND attacl IS NOT NULL)),
  ('its comments', EXISTS (SELECT FROM pg_description WHERE classoid = 'pg_class'::regclass AND objoid = t.oid)),
  ('its parent table', EXISTS (SELECT FROM pg_inherits WHERE inhrelid = t.oid)),
  ('its storage settings', relkind <> 'r' OR relpersistence <> 'p' OR reloptions IS NOT NULL OR reltablespace <> 0 OR relreplident <> 'd')
) AS properties (attachment, applies)
WHERE applies
ORDER BY 1
