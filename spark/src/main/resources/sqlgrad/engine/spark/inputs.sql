-- For the keeper: a version's inputs as one row of lists.
SELECT list(COLUMNS(['raw', 'start', 'stop', 'low', 'high', 'blank']) ORDER BY j) AS '\0', list(typical::FLOAT ORDER BY j) AS typical
FROM ${schema}.nn_version_input
WHERE version = ${version}
