-- Inputs that tell a wild number from the least or the greatest. A date after all others is only new.
SELECT ends.raw, 'trend', CASE side WHEN 0 THEN lowest - reach_down ELSE highest END, CASE side WHEN 0 THEN lowest ELSE highest + reach_up END, 0, 3
FROM (
  SELECT raw, lowest, highest, ${schema}.nn_clamp(median - lowest, (highest - lowest) / 100, highest - lowest) AS reach_down,
         ${schema}.nn_clamp((highest - median) / 2, (highest - lowest) / 100, highest - lowest) AS reach_up
  FROM (SELECT raw, min(x) AS lowest, max(x) AS highest, max(CASE is_median WHEN 1 THEN x END) AS median FROM rounded GROUP BY raw) AS measured
) AS ends
JOIN features ON first = ends.raw CROSS JOIN generate_series(0, 1) AS sides (side)
WHERE ${task} = 'anomaly' AND (side = 0 OR kind <> 'moment')
