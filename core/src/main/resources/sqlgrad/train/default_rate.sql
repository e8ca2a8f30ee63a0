SELECT 'lr' AS name, CAST(CAST(CASE
  WHEN ${option_optimizer} = 'sgd' THEN 0.2 * caution
  WHEN ${option_optimizer} = 'momentum' THEN CASE WHEN ${option_batch} < 64 THEN 0.05 WHEN ${option_batch} < 128 THEN 0.1 ELSE 0.2 END * caution
  WHEN ${encoding} = 'sequence' THEN ${schema}.nn_clamp(0.64e0 / ${option_embedding}, 0.0001, 0.01)
  WHEN ${distributed} = TRUE AND input_kind = 'table' THEN 0.02
  WHEN ${distributed} = TRUE OR input_kind = 'table' OR ${option_batch} >= 256 THEN 0.01
  WHEN input_kind = 'wide' THEN 0.002
  ELSE 0.005 END AS DECIMAL(5, 4)) AS VARCHAR) AS value
FROM (
  SELECT input_kind, CASE WHEN ${task} = 'regress' THEN 0.05 WHEN input_kind = 'table' THEN 0.25 ELSE 1 END AS caution FROM (
    ${train/input_kind.sql}
  ) AS facts
) AS cautious
