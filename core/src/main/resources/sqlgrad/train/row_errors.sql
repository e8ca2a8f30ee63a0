SELECT CASE
  WHEN message IS NOT NULL THEN message
  WHEN ${held_out} = usable THEN concat('--validation leaves no row of ', ${title}, ' to train on.')
  WHEN ${encoding} = 'table' AND ${parent} IS NULL AND usable < 20
    THEN concat(${title}, ' has ', usable, CASE WHEN ${task} = 'anomaly' THEN ' rows' ELSE ' rows with a label' END, ', and learning from a table takes at least 20.')
  WHEN ${option_only_if_better} = TRUE AND ${store/published.sql} IS NOT NULL AND ${held_out} = 0 AND ${option_test} IS NULL
    THEN '--only-if-better needs held-out rows. Give --validation or --test.'
END AS message
FROM ${row_counts} AS counts
