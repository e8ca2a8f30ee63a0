UPDATE ${schema}.nn_version_input SET fold_entries = NULL WHERE version = ${version} AND role = 'statistic';
