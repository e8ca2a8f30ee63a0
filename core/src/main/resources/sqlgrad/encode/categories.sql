WITH common AS (SELECT * FROM ${common} AS c)
UPDATE ${schema}.nn_version_feature SET categories = (${collected})
WHERE version = ${version} AND salt IS NULL AND kind IN (SELECT kind FROM ${schema}.nn_column_kind WHERE fit = 'one_hot');
UPDATE ${schema}.nn_version_feature SET folded = ${schema}.nn_folded(categories) WHERE version = ${version} AND categories IS NOT NULL;
