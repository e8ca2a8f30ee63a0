SELECT digits / CAST(scale AS DOUBLE PRECISION) AS threshold
FROM generate_series(10, 99) AS numbers (digits) CROSS JOIN (VALUES (100), (1000), (10000), (100000)) AS scales (scale)
