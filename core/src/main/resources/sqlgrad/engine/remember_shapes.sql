INSERT INTO ${schema}.nn_version_shape
SELECT ${version}, ${schema}.nn_shape(content) FROM ${records}
EXCEPT SELECT version, shape FROM ${schema}.nn_version_shape WHERE version = ${version};

DELETE FROM ${schema}.nn_held_out WHERE version = ${version};
INSERT INTO ${schema}.nn_held_out
SELECT ${version}, shape, content
FROM (SELECT DISTINCT ${schema}.nn_shape(content) AS shape, content FROM ${records} WHERE split = 'validation' ORDER BY shape LIMIT 1000) AS held_out;
