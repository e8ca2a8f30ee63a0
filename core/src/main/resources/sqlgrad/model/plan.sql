SELECT column_name AS "column", kind AS used_as, count(j) AS inputs, reason
FROM ${schema}.nn_version_feature
LEFT JOIN ${schema}.nn_version_input USING (version, feature)
WHERE version = ${version}
GROUP BY feature, column_name, kind, reason
ORDER BY feature
