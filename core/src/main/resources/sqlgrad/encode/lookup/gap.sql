CAST(${schema}.nn_look_up(${lookup_table}, ${probe}) - 50000 AS DOUBLE PRECISION) / 10000
