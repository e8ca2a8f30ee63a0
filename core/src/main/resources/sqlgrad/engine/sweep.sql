-- Deletes every version of a model but the published one, and a name that points to nothing.
DELETE FROM ${schema}.nn_checkpoint WHERE version IN (${unpublished});
DELETE FROM ${schema}.nn_version_tensor WHERE version IN (${unpublished});
DELETE FROM ${schema}.nn_version_layer WHERE version IN (${unpublished});
DELETE FROM ${schema}.nn_version_label WHERE version IN (${unpublished});
DELETE FROM ${schema}.nn_version_feature WHERE version IN (${unpublished});
DELETE FROM ${schema}.nn_version_input WHERE version IN (${unpublished});
DELETE FROM ${schema}.nn_version_shape WHERE version IN (${unpublished});
DELETE FROM ${schema}.nn_version_epoch WHERE version IN (${unpublished});
DELETE FROM ${schema}.nn_version WHERE version IN (${unpublished});
DELETE FROM ${schema}.nn_name WHERE model = ${model} AND version IS NULL;
