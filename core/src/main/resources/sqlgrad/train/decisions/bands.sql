-- Conformal prediction, for each of up to five bands of predictions. The low factor leaves half of the misses below, or fewer
-- if many targets are 0, and the high factor leaves the rest above.
WITH scored AS (
  SELECT CAST(target AS DOUBLE PRECISION) * coalesce(${training_scale} / ${target_scale}, 1) AS y, CAST(${score/predicted.sql} AS DOUBLE PRECISION) AS predicted,
         ${schema}.nn_reach(-1, outputs) AS reach_down, ${schema}.nn_reach(1, outputs) AS reach_up,
         ${schema}.nn_clamp(floor(count(*) OVER () * least(0.1001, 1.0001 - ${option_interval}) / 6), 1, 5) AS bands
  FROM (SELECT *, ${score/outputs.sql} AS outputs FROM ${validation_scores} AS scored) AS scored
),
banded AS (
  SELECT predicted, floor(bands * (rank() OVER (ORDER BY predicted) - 1) / count(*) OVER ()) AS band, (y - predicted) / reach_up AS above,
         -- A bound that must reach 0 does so with room to spare.
         (predicted - y) / reach_down * CASE WHEN y = 0 AND ${loss} LIKE 'rectified%' THEN 2 ELSE 1 END AS below, (predicted - y) / reach_down AS needed
  FROM scored
),
lows AS (
  SELECT band, min(predicted) AS start, min(n) AS n, greatest(0, max(below) FILTER (WHERE place <= ceil((n + 1) * (1 + ${option_interval}) / 2))) AS low_factor
  FROM (SELECT *, row_number() OVER (PARTITION BY band ORDER BY below) AS place, count(*) OVER (PARTITION BY band) AS n FROM banded) AS ranked
  GROUP BY band
),
bands AS (
  SELECT band, start, low_factor, greatest(0, max(above) FILTER (WHERE place <= ceil((n + 1) * ${option_interval}))) AS high_factor
  FROM (SELECT *, row_number() OVER (PARTITION BY band ORDER BY above) AS place FROM banded JOIN lows USING (band) WHERE needed <= low_factor) AS ranked
  GROUP BY band, start, low_factor
)
UPDATE ${schema}.nn_version SET band_starts = starts, low_factors = down, high_factors = up
FROM (
  SELECT array_agg(CAST(start AS REAL) ORDER BY band) AS starts, array_agg(CAST(low_factor AS REAL) ORDER BY band) AS down, array_agg(CAST(high_factor AS REAL) ORDER BY band) AS up
  FROM bands
) AS lists
WHERE version = ${version};
