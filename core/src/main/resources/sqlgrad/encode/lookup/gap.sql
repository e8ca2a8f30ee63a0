CAST(${schema}.nn_look_up(nn_entries, nn_probe) - 50000 AS DOUBLE PRECISION) / 10000
