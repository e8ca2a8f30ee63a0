CAST(floor(1e15 * ${schema}.nn_random(${option_seed}, concat('salt:', ${examples}, ':', column_name))) AS BIGINT)
