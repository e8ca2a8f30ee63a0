INSERT INTO ${schema}.nn_version_option (version, name, place, value)
SELECT ${version}, name, 0, value FROM (
  ${rows}
) AS defaults
WHERE value IS NOT NULL AND name ${binary} NOT IN (SELECT name FROM ${schema}.nn_version_option WHERE version = ${version});
