INSERT INTO ${schema}.nn_name (model) SELECT ${model} WHERE NOT EXISTS (SELECT 1 FROM ${schema}.nn_name WHERE model = ${model});
