SELECT * FROM ${schema}.nn_model_version WHERE version = ${version}
