INSERT INTO ${schema}.nn_version_tensor
SELECT * FROM ${schema}.nn_checkpoint WHERE version = ${version} ORDER BY slot, layer, parameter, i;

DELETE FROM ${schema}.nn_checkpoint WHERE version = ${version};

UPDATE ${schema}.nn_name SET version = ${version} WHERE model = ${model};
