SELECT concat('Column "', ${target_column}, '": ', count(*), ' unreadable, such as "', min(left(target_text, 40)), '"; skipped.') AS message
FROM ${source} AS source
WHERE target_number IS NULL AND ${schema}.nn_read_number(target_text, 'point') IS NULL AND ${schema}.nn_is_mark(target_text) = FALSE
HAVING count(*) > 0
