-- One statement for each kind, so that they may depend on each other and nothing else may.
SELECT format('DROP %s %s', kind, string_agg(object, ', ')) AS statement
FROM pg_namespace AS n, LATERAL (
  SELECT 1, 'ROUTINE', oid::regprocedure::text FROM pg_proc 
  WHERE pronamespace = n.oid AND (proname::text = ANY (${function} || ${procedure}) OR (proname ~ '^nn_(encoder|network|weights)_\d+$' AND starts_with(prosrc, '-- For version ')))
  UNION ALL
  SELECT 2, 'VIEW', oid::regclass::text FROM pg_class WHERE relnamespace = n.oid AND relname::text = ANY (${view})
  UNION ALL
  SELECT 3, 'TABLE', oid::regclass::text FROM pg_class
  WHERE relnamespace = n.oid
    AND (relname::text = ANY (${table}) OR (relname ~ '^nn_stage_\d+$' AND obj_description(oid, 'pg_class') = 'sqlgrad'))
  UNION ALL
  SELECT 4, 'SEQUENCE', oid::regclass::text FROM pg_class WHERE relnamespace = n.oid AND relname::text = ANY (${sequence})
  UNION ALL
  SELECT 5, 'DOMAIN', oid::regtype::text FROM pg_type WHERE typnamespace = n.oid AND typname::text = ANY (${domain})
) AS objects (place, kind, object)
WHERE nspname = ${name}
GROUP BY place, kind
ORDER BY place
