-- Numbers are classes if they are two, or whole and few. Those written as text must be many, and unlike codes.
-- Yes and no in several spellings are two classes.
UPDATE ${schema}.nn_version SET
  task = chosen,
  target_type = CASE WHEN chosen = 'regress' OR fractions > 0 THEN 'float8' WHEN column_type = 'number' THEN 'bigint'
                     WHEN column_type = 'boolean' OR mixed_truths = 1 THEN 'boolean' ELSE 'varchar' END
FROM (
  SELECT fractions, type AS column_type, CASE WHEN truths = classes AND classes > 2 AND letters < classes THEN 1 END AS mixed_truths,
         coalesce(${option_task}, CASE
    WHEN ${parent} IS NOT NULL THEN ${task}
    WHEN ${encode/asked_target.sql} IS NOT NULL
      THEN CASE ${encode/asked_target.sql} WHEN 'number' THEN 'regress' ELSE 'classify' END
    WHEN numbers > 2 AND (fractions > 0 OR numbers > 20) THEN 'regress'
    WHEN (strays <= 1 OR 19 * strays <= written_rows OR (strays < written_rows AND 21 * (classes - written_values) < classes)) AND written_values > 2
         AND (2 * written_values > written_rows OR (written_values > 20 AND unlike_codes > 0)) THEN 'regress'
    ELSE 'classify' END) AS chosen
  FROM ${target_profile} AS profile, ${columns} AS c WHERE name COLLATE "C" = ${target_column} COLLATE "C"
) AS choice
WHERE version = ${version};
