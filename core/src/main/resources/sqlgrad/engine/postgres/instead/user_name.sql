-- pg_stat_statements knows a user by number, and a log by name.
CASE WHEN pg_typeof(${row_user}) = 'oid'::regtype THEN pg_get_userbyid(nullif(concat(${row_user}), '')::oid)::text ELSE CAST(${row_user} AS VARCHAR) END
