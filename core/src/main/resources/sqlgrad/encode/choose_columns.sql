-- A column is pending until a sample has shown what to make of it.
INSERT INTO ${schema}.nn_version_feature (version, feature, column_name, kind, reason, first, width, spelling)
SELECT ${version}, number, name,
       coalesce(asked_kind, CASE type WHEN 'vector' THEN 'vector' WHEN 'nested' THEN 'unused' ELSE 'pending' END),
       CASE WHEN type = 'nested' THEN 'nested; give its fields columns of their own'
            ELSE 'divided by its largest absolute value' END, 0, 0, spelling
FROM ${columns} AS c LEFT JOIN ${asked_kinds} AS asked_kinds ON asked_column = number
WHERE (${target_column} IS NULL OR name COLLATE "C" <> ${target_column} COLLATE "C")
  AND name COLLATE "C" NOT IN (SELECT value COLLATE "C" FROM ${schema}.nn_version_option WHERE version = ${version} AND name = 'exclude' AND place > 0)
  AND (NOT ${encode/are_named.sql}
       OR name COLLATE "C" IN (SELECT value COLLATE "C" FROM ${schema}.nn_version_option WHERE version = ${version} AND name = 'features'));

-- A classifier of one array column, apart from a key, takes that as a whole vector.
UPDATE ${schema}.nn_version SET encoding = 'vector', input_column = lone
FROM (
  SELECT min(column_name) AS lone FROM ${schema}.nn_version_feature JOIN ${columns} AS c ON number = feature
  WHERE version = ${version} AND (${encode/are_named.sql} OR (is_key = FALSE AND name <> 'id'))
  HAVING count(*) = 1 AND min(kind) = 'vector'
) AS content
WHERE version = ${version} AND task = 'classify';
