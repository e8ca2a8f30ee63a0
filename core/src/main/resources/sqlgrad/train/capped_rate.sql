-- So it would where a layer's weights are small, as the last one's are once a large target is in units of its spread.
SELECT 'lr' AS name, CAST(${schema}.nn_clamp(by_weights, 1e-12, by_inputs) AS VARCHAR) AS value
FROM ${imported_rate} AS rate, (
  SELECT 0.005e0 * min(largest / CASE WHEN layer = last_layer THEN coalesce(${target_scale} / first_scale, 1) ELSE 1 END) AS by_weights
  FROM (
    SELECT layer, max(layer) OVER () AS last_layer, max(${schema}.nn_magnitude(elements, 0)) AS largest
    FROM ${tensors} AS tensors WHERE version = ${parent} AND parameter = 'weight' AND slot = 'value' GROUP BY layer
  ) AS layers, (SELECT target_scale AS first_scale FROM ${schema}.nn_version WHERE version = ${parent}) AS imported
) AS weights
