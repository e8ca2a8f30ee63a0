CASE WHEN s.salt IS NULL THEN ${cell_b}
     WHEN abs(${raw_a}) < 9e15 THEN ${schema}.nn_salted(s.salt, CAST(CAST(floor(1000 * ${raw_a} + 0.5) AS BIGINT) AS VARCHAR)) END
