-- Its weights are those that were set aside, or else the checkpoint's.
INSERT INTO ${schema}.nn_version_tensor
SELECT * FROM ${schema}.nn_checkpoint
WHERE version = ${version} AND NOT EXISTS (SELECT 1 FROM ${schema}.nn_version_tensor WHERE version = ${version});

DELETE FROM ${schema}.nn_checkpoint WHERE version = ${version};

UPDATE ${schema}.nn_name SET previous = version, version = ${version} WHERE model = ${model};
