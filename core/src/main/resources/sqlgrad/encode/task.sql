-- Numbers are classes if they are two, or whole and few.
UPDATE ${schema}.nn_version SET
  task = chosen,
  target_type = CASE WHEN chosen = 'regress' OR fractions > 0 THEN 'float8' WHEN column_type = 'number' THEN 'bigint'
                     WHEN column_type = 'boolean' THEN 'boolean' ELSE 'varchar' END
FROM (
  SELECT fractions, type AS column_type, coalesce(${option_task}, CASE
    WHEN ${parent} IS NULL AND numbers > 0 AND classes > 2 AND (fractions > 0 OR classes > 20) THEN 'regress' ELSE 'classify' END) AS chosen
  FROM ${target_profile} AS profile, ${columns} AS c WHERE name COLLATE "C" = ${target_column} COLLATE "C"
) AS choice
WHERE version = ${version};
