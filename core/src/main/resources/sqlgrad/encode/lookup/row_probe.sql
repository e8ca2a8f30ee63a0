${schema}.nn_probe(s.statistic, nn_own_fold, ${cell_a},
  ${encode/lookup/second_cell.sql})
