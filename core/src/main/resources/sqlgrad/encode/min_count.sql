SELECT 'min_count' AS name, CASE WHEN ${tokenizer} <> 'word' AND sum(${schema}.nn_width(content)) < 20000 THEN '1' ELSE '3' END AS value FROM ${usable_rows} AS r
