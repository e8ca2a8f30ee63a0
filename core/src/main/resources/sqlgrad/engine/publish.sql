INSERT INTO ${schema}.nn_version_tensor
SELECT * FROM ${schema}.nn_checkpoint
WHERE version = ${version} AND (SELECT kept_epoch FROM ${schema}.nn_version WHERE version = ${version}) IS NULL
ORDER BY slot, layer, parameter, i;

DELETE FROM ${schema}.nn_checkpoint WHERE version = ${version};

UPDATE ${schema}.nn_name SET version = ${version} WHERE model = ${model};
