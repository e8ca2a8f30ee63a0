CASE WHEN ${s_salt} IS NULL THEN ${cell_b}
     WHEN abs(${raw_a}) < 9e15 THEN ${schema}.nn_salted(${s_salt}, CAST(CAST(${encode/lookup/thousandths.sql} AS BIGINT) AS VARCHAR)) END
