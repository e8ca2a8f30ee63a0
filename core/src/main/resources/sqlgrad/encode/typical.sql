UPDATE ${schema}.nn_version_input SET typical = means.mean FROM ${means} AS means WHERE version = ${version} AND j = nn_j;
