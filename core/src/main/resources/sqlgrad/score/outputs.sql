CASE WHEN ${loss} LIKE 'rectified%' THEN ARRAY[greatest(quantiles[1], 0), greatest(quantiles[2], 0), greatest(quantiles[3], 0)] ELSE quantiles END
