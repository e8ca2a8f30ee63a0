SELECT statistic, raw, other_raw, salt, outcome, 0 AS is_digest FROM ${schema}.nn_version_input WHERE version = ${version} AND role = 'statistic'
