UNION ALL
SELECT m.*
FROM (
  SELECT avg(CAST(CASE WHEN target BETWEEN low AND high THEN 1 ELSE 0 END AS DOUBLE PRECISION)) AS coverage, avg(high - low) AS width
  FROM (
    SELECT target, ${schema}.nn_bound(-1, outputs, v.loss, band_starts, low_factors) AS low, ${schema}.nn_bound(1, outputs, v.loss, band_starts, high_factors) AS high
    FROM (SELECT target, ${score/outputs.sql} AS outputs FROM scored) AS predicted
    JOIN ${schema}.nn_version AS v ON version = ${version}
  ) AS bounded
) AS totals
CROSS JOIN LATERAL (VALUES (7, 'coverage', coverage), (8, 'interval_width', ${target_scale} * width)) AS m (place, metric, value)
