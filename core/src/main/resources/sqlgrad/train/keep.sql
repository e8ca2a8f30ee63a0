-- Makes the checkpoint the weights that the version will be published with.
${train/save_checkpoint.sql}
DELETE FROM ${schema}.nn_version_tensor WHERE version = ${version};
INSERT INTO ${schema}.nn_version_tensor SELECT * FROM ${schema}.nn_checkpoint WHERE version = ${version};
UPDATE ${schema}.nn_version SET kept_epoch = ${epoch} WHERE version = ${version};
