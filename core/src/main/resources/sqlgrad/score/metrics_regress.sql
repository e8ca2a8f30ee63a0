of_task AS (
  SELECT m.*
  FROM (
    SELECT avg(miss * miss) AS squared, avg(abs(miss)) AS absolute, var_pop(y) AS variance, avg(power(y - (${target_mean} - ${target_center}) / ${target_scale}, 2)) AS guessed
    FROM (SELECT CAST(target AS DOUBLE PRECISION) AS y, ${score/predicted.sql} - CAST(target AS DOUBLE PRECISION) AS miss FROM scored) AS misses
  ) AS totals
  CROSS JOIN LATERAL (VALUES
    (3, 'rmse', ${target_scale} * sqrt(squared)),
    (4, 'mae', ${target_scale} * absolute),
    (5, 'r2', 1 - squared / nullif(variance, 0)),
    (6, 'baseline_rmse', ${target_scale} * sqrt(guessed))
  ) AS m (place, metric, value)
  ${of_interval}
)
