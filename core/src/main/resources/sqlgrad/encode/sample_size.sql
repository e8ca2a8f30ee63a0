(SELECT ${schema}.nn_clamp(floor(1500000e0 / ${schema}.nn_clamp(count(*), 1, 1000)), 1, 20000) FROM ${schema}.nn_version_feature WHERE version = ${version} AND kind NOT IN ('unused', 'vector'))
