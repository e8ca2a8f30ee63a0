-- The first checkpoint. Two uniform draws make one normal one (Box and Muller).
INSERT INTO ${schema}.nn_checkpoint
SELECT version, layer, parameter, slot, i,
       array_agg(CAST(
         CASE WHEN slot = 'value' AND deviation > 0
              THEN deviation
                * sqrt(-2 * ln(${schema}.nn_random(${option_seed}, tensor || ':' || i || ':' || j || ':radius')))
                * cos(2 * pi() * ${schema}.nn_random(${option_seed}, tensor || ':' || i || ':' || j || ':angle'))
              WHEN slot = 'value' THEN mean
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
