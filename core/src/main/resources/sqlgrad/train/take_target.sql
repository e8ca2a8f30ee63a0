UPDATE ${schema}.nn_version SET target_column = (SELECT guess FROM ${only_target} AS only_target) WHERE version = ${version};
