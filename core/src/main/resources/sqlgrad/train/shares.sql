-- Each worker's share of a step must be worth the cost of sharing. The work is measured by the values that the layers give.
SELECT 'shares' AS name, CAST(CAST(${schema}.nn_clamp(floor(
  sum(CASE WHEN layer = last_layer AND ${option_negatives} BETWEEN 1 AND height / 2 THEN 2 * ${option_negatives} ELSE height END)
  * ${option_batch} * max(rows_each) / ${train/smallest_share.sql}), 1, coalesce(${option_workers}, ${train/engine_workers.sql})) AS INTEGER) AS VARCHAR) AS value
FROM ${schema}.nn_version_parameter
CROSS JOIN (SELECT max(layer) AS last_layer FROM ${schema}.nn_version_layer WHERE version = ${version}) AS layers
CROSS JOIN (SELECT CASE WHEN ${encoding} = 'sequence' THEN sum(freq) * 1e0 / nullif(${examples}, 0) ELSE 1 END AS rows_each
            FROM (SELECT freq FROM ${schema}.nn_version_label WHERE version = ${version} UNION ALL SELECT 0) AS tokens) AS lengths
WHERE version = ${version} AND layer > 0 AND parameter LIKE '%weight'
