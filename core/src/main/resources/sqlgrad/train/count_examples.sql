UPDATE ${schema}.nn_version SET examples = (SELECT counted FROM ${example_count} AS examples) WHERE version = ${version};
