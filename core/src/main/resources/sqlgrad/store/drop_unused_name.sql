DELETE FROM ${schema}.nn_name WHERE model = ${model} AND version IS NULL;
