(SELECT 0 AS feature, 'test' AS split, ${no_numbers} AS content WHERE 1 = 0)
