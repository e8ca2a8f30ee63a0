SELECT fold, target, 4096 * draw - floor(4096 * draw) AS pick, nn_raw, nn_cell FROM (
  ${located}
) AS located_rows
