UPDATE ${schema}.nn_name SET version = previous, previous = version WHERE model = ${model} AND previous IS NOT NULL;
