-- The squared error of a large quantity would count as divergence. So the last layer gives it in units of its spread, and predicts as before.
UPDATE ${schema}.nn_checkpoint SET elements = scaled
FROM (
  SELECT layer AS last_layer, parameter AS name, i AS place, array_agg(CAST(CASE WHEN abs(x) > 1e-20 THEN x * ${target_scale} / spread ELSE 0 END AS REAL) ORDER BY j) AS scaled
  FROM (SELECT layer, parameter, i, generate_subscripts(elements, 1) AS j, unnest(elements) AS x FROM ${schema}.nn_checkpoint WHERE version = ${version} AND slot = 'value') AS cells
  JOIN ${large_target} AS large_target USING (layer)
  GROUP BY layer, parameter, i
) AS rows_of_last
WHERE version = ${version} AND slot = 'value' AND layer = last_layer AND parameter = name AND i = place;

UPDATE ${schema}.nn_version SET target_scale = spread FROM ${large_target} AS large_target WHERE version = ${version};
