SELECT column_name AS "column", kind AS used_as, count(j) AS inputs, reason
FROM ${schema}.nn_version_feature AS f
LEFT JOIN ${schema}.nn_version_input AS i ON i.version = f.version AND i.feature = f.feature
WHERE f.version = ${version}
GROUP BY f.feature, column_name, kind, reason
ORDER BY f.feature
