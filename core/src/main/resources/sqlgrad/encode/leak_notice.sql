SELECT concat('Column "', column_name, '" predicts the target all by itself, which is likely a leak. If it is unknown when you predict, use --exclude.') AS message
FROM ${profile} AS p JOIN ${schema}.nn_version_feature AS f ON f.version = ${version} AND f.feature = p.feature
WHERE leaks = 1 AND kind <> 'unused'
