(SELECT version FROM ${schema}.nn_name WHERE model = ${model})
