-- The defaults that depend on the optimiser and the batch.
SELECT name, value FROM (
  SELECT input_kind, CASE WHEN ${task} = 'regress' THEN 0.05 WHEN input_kind = 'table' THEN 0.25 ELSE 1 END AS caution,
         CASE WHEN input_kind = 'table' AND ${option_optimizer} = 'light_adam' THEN 1 END AS averages
  FROM (
    ${train/input_kind.sql}
  ) AS facts
) AS cautious
CROSS JOIN LATERAL (VALUES
  ('lr', CAST(CAST(CASE
    WHEN ${option_optimizer} = 'sgd' THEN 0.2 * caution
    WHEN ${option_optimizer} = 'momentum' THEN CASE WHEN ${option_batch} < 64 THEN 0.05 WHEN ${option_batch} < 128 THEN 0.1 ELSE 0.2 END * caution
    WHEN ${encoding} = 'sequence' THEN ${schema}.nn_clamp(0.64e0 / ${option_embedding}, 0.0001, 0.01)
    WHEN averages = 1 OR (${distributed} = TRUE AND input_kind = 'table') THEN 0.02
    WHEN ${distributed} = TRUE OR input_kind = 'table' OR ${option_batch} >= 256 THEN 0.01
    WHEN input_kind = 'wide' THEN 0.002
    ELSE 0.005 END AS DECIMAL(5, 4)) AS VARCHAR)),
  ('weight_decay', CASE WHEN averages IS NULL THEN '0' WHEN ${examples} < 100000 THEN '0.1' ELSE '0.02' END),
  -- An average of the weights settles as a falling rate would make them, so the run can stop at any time.
  ('schedule', CASE WHEN averages = 1 THEN 'constant' ELSE 'warm' END),
  ('patience', CASE WHEN averages = 1 AND ${option_epochs} IS NULL AND ${option_steps} IS NULL AND coalesce(${option_schedule}, 'constant') = 'constant'
                    THEN CAST(CAST(${schema}.nn_clamp(floor(120e0 * ${option_batch} / nullif(${examples}, 0) + 0.5), 1, 8) AS INTEGER) AS VARCHAR) END)
) AS defaults (name, value)
