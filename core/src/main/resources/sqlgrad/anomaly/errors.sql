SELECT concat('--task anomaly needs a column of single values, and ', ${title}, ' has none.') AS message
FROM ${schema}.nn_version_feature WHERE version = ${version} AND kind NOT IN ('unused', 'vector') HAVING count(*) = 0
