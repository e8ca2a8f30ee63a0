INSERT INTO ${schema}.nn_version_shape
SELECT ${version}, shape, CASE WHEN split = 'validation' THEN content END
FROM (SELECT ${schema}.nn_shape(content) AS shape, split, content FROM ${records}) AS shapes
WHERE shape NOT IN (SELECT shape FROM ${schema}.nn_version_shape WHERE version = ${version});
