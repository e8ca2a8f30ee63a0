-- The first checkpoint. Two uniform draws make one normal one (Box and Muller).
INSERT INTO ${schema}.nn_checkpoint (version, layer, parameter, i, j, value)
SELECT version, layer, parameter, i.n, j.n,
       CASE WHEN deviation = 0 THEN mean ELSE deviation * SQRT(-2 * LOG(radius.draw)) * COS(2 * PI() * angle.draw) END
FROM ${schema}.nn_version_parameter
JOIN ${schema}.nn_series AS i ON i.n < height
JOIN ${schema}.nn_series AS j ON j.n < width
CROSS APPLY ${schema}.nn_draw(${option_seed}, CONCAT(tensor, ':', i.n, ':', j.n, ':radius')) AS radius
CROSS APPLY ${schema}.nn_draw(${option_seed}, CONCAT(tensor, ':', i.n, ':', j.n, ':angle')) AS angle
WHERE version = ${version};
