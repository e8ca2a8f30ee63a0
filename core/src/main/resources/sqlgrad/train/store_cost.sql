UPDATE ${schema}.nn_version SET ${column} = (SELECT cost FROM ${cost} AS costs) WHERE version = ${version};
