SELECT nspname AS schema_name, relname AS name, obj_description(c.oid, 'pg_class') AS comment
FROM pg_class AS c JOIN pg_namespace AS n ON n.oid = relnamespace
WHERE relkind = 'v' AND obj_description(c.oid, 'pg_class') IS NOT NULL
