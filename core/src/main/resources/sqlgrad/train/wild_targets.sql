SELECT concat('Column "', ${target_column}, '": ', count(*), ' far from all the others, such as ', CAST(max(quantity) AS VARCHAR), '; skipped. If they are right, give --keep-outliers.') AS message
FROM ${usable_rows} AS r CROSS JOIN ${target_range} AS bounds WHERE quantity NOT BETWEEN wild_below AND wild_above
HAVING count(*) > 0
