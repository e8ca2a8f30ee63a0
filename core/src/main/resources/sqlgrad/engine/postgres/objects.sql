SELECT name
FROM (SELECT relname, relnamespace FROM pg_class
      UNION SELECT proname, pronamespace FROM pg_proc
      UNION SELECT typname, typnamespace FROM pg_type) AS objects (name, namespace)
WHERE name LIKE 'nn\_%' AND namespace = (SELECT oid FROM pg_namespace WHERE nspname = ${name})
