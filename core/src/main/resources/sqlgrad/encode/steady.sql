-- The last digits of a sum depend on the order in which workers happen to add, so they are dropped.
SELECT *, floor(rough_mean / mean_unit + 0.5) * mean_unit AS mean, floor(rough_deviation / unit + 0.5) * unit AS deviation
FROM (
  SELECT *, power(CAST(2 AS DOUBLE PRECISION), floor(1.4427 * ln(rough_deviation + 1e-150)) - 32) AS unit,
         power(CAST(2 AS DOUBLE PRECISION), floor(1.4427 * ln(rough_deviation + abs(rough_mean) / 1e6 + 1e-150)) - 32) AS mean_unit
  FROM rough
) AS measured
