SELECT hundredths / CAST(100 AS DOUBLE PRECISION) AS threshold FROM generate_series(1, 99) AS numbers (hundredths)
UNION SELECT thousandths / CAST(1000 AS DOUBLE PRECISION) FROM (VALUES (1), (2), (5)) AS numbers (thousandths)
UNION SELECT ${threshold} WHERE ${threshold} IS NOT NULL
