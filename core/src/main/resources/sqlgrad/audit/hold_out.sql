INSERT INTO ${schema}.nn_held_out (version, shape, tokens)
SELECT ${version}, shape, content
FROM (SELECT DISTINCT ${schema}.nn_shape(content) AS shape, content FROM ${records} AS records WHERE split = 'validation' ORDER BY shape LIMIT 1000) AS held_out;
