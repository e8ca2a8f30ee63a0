SELECT base.typname AS name, nspname AS home
FROM pg_type AS domain JOIN pg_type AS base ON base.oid = domain.typbasetype JOIN pg_namespace AS n ON n.oid = base.typnamespace
WHERE domain.oid = ${domain}::regtype
