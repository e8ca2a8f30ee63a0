(SELECT max(epoch) FROM ${schema}.nn_version_epoch WHERE version = ${version})
