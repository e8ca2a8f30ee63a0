SELECT version FROM ${schema}.nn_version WHERE model = ${model}
EXCEPT SELECT version FROM ${schema}.nn_name
EXCEPT SELECT previous FROM ${schema}.nn_name
