SELECT usable, total - usable AS skipped, need,
       CASE WHEN total = 0 THEN concat(${title}, ' is empty.') WHEN usable = 0 THEN concat(${title}, ' has no row with ', need, '.') END AS message
FROM (SELECT count(*) AS usable, CASE WHEN ${task} = 'language' THEN 'any text' ELSE 'a label' END AS need FROM ${usable_rows} AS usable_rows) AS kept,
     (SELECT count(*) AS total FROM ${source} AS source) AS given
