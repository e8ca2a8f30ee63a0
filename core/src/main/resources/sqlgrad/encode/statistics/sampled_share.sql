-- A sample would see too few rows of each of very many keys.
CAST(CASE WHEN is_digest = 1 THEN 1 WHEN salt IS NULL THEN ${share} ELSE 10 * ${share} END AS DOUBLE PRECISION)
