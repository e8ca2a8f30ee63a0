SELECT CASE
  WHEN asked_column IS NULL THEN concat('--kind ', asked, ' must be a column of ', ${title}, ', then = and number, category, text or date.')
  WHEN asked_kind = 'text' AND ${complete} = FALSE THEN concat('--kind ', asked, ' is not available on ', ${engine}, ', which learns from no free text.')
  WHEN count(*) OVER (PARTITION BY asked_column) > 1 THEN concat('--kind ', asked, ' names a column that has another kind.')
END AS message
FROM ${asked_kinds} AS asked_kinds
UNION ALL
SELECT concat('--features names the target, "', value, '".') FROM ${schema}.nn_version_option
WHERE version = ${version} AND name = 'features' AND value COLLATE "C" = ${target_column} COLLATE "C"
