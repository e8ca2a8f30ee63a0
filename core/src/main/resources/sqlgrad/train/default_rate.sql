-- The defaults that depend on the optimiser and the batch.
SELECT name, value FROM (
  SELECT input_kind, CASE WHEN ${task} = 'regress' THEN 0.05 WHEN input_kind = 'table' THEN 0.25 ELSE 1 END AS caution,
         CASE WHEN input_kind = 'table' AND ${option_optimizer} = 'averaged_adam' THEN 1 END AS averages,
         CASE WHEN input_kind = 'text' AND ${option_optimizer} IN ('light_adam', 'centred_adam') AND ${complete} = TRUE THEN 1 END AS boosts,
         (SELECT count(*) FROM ${schema}.nn_version_label WHERE version = ${version}) AS labels
  FROM (
    ${train/input_kind.sql}
  ) AS facts
) AS cautious
CROSS JOIN LATERAL (VALUES
  ('lr', CAST(CAST(CASE
    WHEN ${option_optimizer} = 'sgd' THEN 0.2 * caution
    WHEN ${option_optimizer} = 'momentum' THEN CASE WHEN ${option_batch} < 64 THEN 0.05 WHEN ${option_batch} < 128 THEN 0.1 ELSE 0.2 END * caution
    WHEN ${encoding} = 'sequence' AND boosts = 1 THEN ${schema}.nn_clamp(0.32e0 / ${option_embedding}, 0.0001, 0.005)
    WHEN ${option_optimizer} = 'centred_adam' THEN CASE WHEN ${option_batch} < 128 THEN 0.006 WHEN input_kind = 'text' THEN 0.01 ELSE 0.012 END
    WHEN ${encoding} = 'sequence' THEN ${schema}.nn_clamp(0.64e0 / ${option_embedding}, 0.0001, 0.01)
    WHEN averages = 1 OR (${distributed} = TRUE AND input_kind = 'table') THEN 0.02
    WHEN ${distributed} = TRUE OR input_kind = 'table' OR ${option_batch} >= 256 THEN 0.01
    WHEN input_kind = 'wide' THEN 0.002
    ELSE 0.005 END AS DECIMAL(5, 4)) AS VARCHAR)),
  -- A token's own rows learn from few examples, so they must move far for each.
  ('token_boost', CASE WHEN boosts = 1 THEN CASE ${encoding} WHEN 'sequence' THEN '8' ELSE '3' END END),
  -- Sampling saves a transformer less, and costs it more accuracy.
  ('negatives', CASE WHEN boosts IS NULL THEN NULL WHEN ${encoding} = 'window' AND labels > 400 THEN '128' WHEN labels > 2000 THEN '1000' END),
  ('weight_decay', CASE WHEN ${option_optimizer} = 'centred_adam' THEN CASE input_kind WHEN 'text' THEN '0.03' ELSE '0.1' END
    WHEN averages IS NULL THEN '0' WHEN ${examples} < 100000 AND ${task} <> 'anomaly' THEN '0.1' ELSE '0.02' END),
  -- An average of the weights settles as a falling rate would make them, so the run can stop at any time.
  ('schedule', CASE WHEN averages = 1 THEN 'constant' ELSE 'warm' END),
  ('patience', CASE WHEN averages = 1 AND ${option_epochs} IS NULL AND ${option_steps} IS NULL AND coalesce(${option_schedule}, 'constant') = 'constant'
                    THEN CAST(CAST(${schema}.nn_clamp(floor(120e0 * ${option_batch} / nullif(${examples}, 0) + 0.5), 1, 8) AS INTEGER) AS VARCHAR) END)
) AS defaults (name, value)
