-- The first checkpoint. Two uniform draws make one normal one (Box and Muller).
INSERT INTO ${schema}.nn_checkpoint (version, layer, parameter, i, j, value)
SELECT version, layer, parameter, i, j.n,
       CASE WHEN deviation = 0 THEN mean ELSE deviation * SQRT(-2 * LOG(radius.draw)) * COS(2 * PI() * angle.draw) END
FROM (
  ${train/initial_rows.sql}
) AS initial_rows
JOIN ${schema}.nn_series AS j ON j.n < width
CROSS APPLY ${schema}.nn_draw(${option_seed}, CONCAT(tensor, ':', i, ':', j.n, ':radius')) AS radius
CROSS APPLY ${schema}.nn_draw(${option_seed}, CONCAT(tensor, ':', i, ':', j.n, ':angle')) AS angle;
