SELECT concat(flag, ' must be ', requirement, '.') AS message
FROM ${schema}.nn_version_option AS given JOIN ${schema}.nn_option AS o ON o.name = given.name
WHERE version = ${version} AND value IS NOT NULL AND 1 = CASE
  WHEN o.type = 'chance' THEN CASE WHEN choices = concat('|', value, '|') OR ${schema}.nn_read_number(value, 'point') BETWEEN lowest AND highest THEN 0 ELSE 1 END
  WHEN lowest IS NOT NULL THEN CASE WHEN CAST(value AS DOUBLE PRECISION) BETWEEN lowest AND highest THEN 0 ELSE 1 END
  WHEN value LIKE '%|%' AND choices IS NOT NULL THEN 1
  WHEN replace(choices, concat('|', value, '|'), '') = choices THEN 1
END
