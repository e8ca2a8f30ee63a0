-- The first checkpoint.
INSERT INTO ${schema}.nn_checkpoint
SELECT version, layer, parameter, slot, i,
       array_agg(CAST(
         CASE WHEN slot = 'value' THEN
           ${train/initial_value.sql}
         ELSE 0 END AS REAL) ORDER BY j)
FROM (
  ${train/initial_rows.sql}
) AS initial_rows,
     unnest(CASE ${option_optimizer}
       ${slots}
     END) AS slots (slot),
     generate_series(0, width - 1) AS each_column (j)
WHERE j = 0 OR left(slot, 4) <> 'row_'
GROUP BY version, layer, parameter, slot, i;
