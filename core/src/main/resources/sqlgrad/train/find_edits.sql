-- Weights that are not the initial ones were set by hand, for the inputs and the targets as they are.
UPDATE ${schema}.nn_version SET weights_from = 'hand' WHERE version = ${version} AND EXISTS (
  SELECT 1 FROM (
    ${train/initial_rows.sql}
  ) AS initial_rows
  JOIN (
    SELECT layer, parameter, i, generate_subscripts(elements, 1) - 1 AS j, unnest(elements) AS stored
    FROM ${schema}.nn_checkpoint WHERE version = ${version} AND slot = 'value'
  ) AS cells USING (layer, parameter, i)
  WHERE abs(stored -
    ${train/initial_value.sql}) > 1e-5);
