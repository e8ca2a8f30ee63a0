-- A lookup table is a sorted array of integers of 19 digits: 3 for the statistic, 1 for the fold, 10 for the key
-- and 5 for the value. A probe is the first 14 of those, for the key of two cells.
((CAST(${statistic} AS BIGINT) + 100) * 10 + ${fold}) * CAST(1e10 AS BIGINT)
  + (CAST(coalesce(${a} + 1, 0) AS BIGINT) * 1048583 + CAST(coalesce(${b} + 1, 0) AS BIGINT)) % CAST(9999999967 AS BIGINT)
