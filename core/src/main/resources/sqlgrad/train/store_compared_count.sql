UPDATE ${schema}.nn_version SET compared_rows = (SELECT counted FROM ${compared_count} AS compared) WHERE version = ${version};
