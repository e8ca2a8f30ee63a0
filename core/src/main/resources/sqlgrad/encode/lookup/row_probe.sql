${schema}.nn_probe(${s_statistic}, ${own_fold}, ${cell_a},
  ${encode/lookup/second_cell.sql})
