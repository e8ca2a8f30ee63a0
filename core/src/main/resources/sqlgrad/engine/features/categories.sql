WITH common AS (
  ${common}
)
UPDATE ${schema}.nn_version_feature
SET categories = (${categories})
WHERE version = ${version} AND kind = 'category';
