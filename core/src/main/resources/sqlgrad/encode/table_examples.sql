SELECT key, ordinal, split, 1 AS pos, nn_input AS input, ${targets} AS targets FROM (
  ${encoded}
) AS encoded
