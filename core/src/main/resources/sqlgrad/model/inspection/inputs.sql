SELECT j, column_name AS "column", role
FROM ${schema}.nn_name AS n
JOIN ${schema}.nn_version_input AS i ON i.version = n.version
JOIN ${schema}.nn_version_feature AS f ON f.version = i.version AND f.feature = i.feature
WHERE model = ${model}
ORDER BY j
