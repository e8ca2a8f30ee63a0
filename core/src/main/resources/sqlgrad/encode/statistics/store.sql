UPDATE ${schema}.nn_version_input SET ${column} = (${collected_entries}) WHERE version = ${version} AND role = 'statistic';
