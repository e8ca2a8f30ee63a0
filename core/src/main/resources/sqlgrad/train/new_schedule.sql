-- A quantity takes more steps to pin down than a class.
UPDATE ${schema}.nn_version SET batches = new_batches, epochs = CASE WHEN new_batches = 0 THEN 0 ELSE coalesce(${option_epochs}, ${schema}.nn_clamp(
  coalesce(ceil(CAST(${option_steps} AS DOUBLE PRECISION) / new_batches), 0),
  ${schema}.nn_clamp(floor(usual_steps / new_batches), CASE WHEN new_batches > 5 * many_batches AND ${option_optimizer} IN (${light_optimizers}) THEN 1
         WHEN new_batches > many_batches THEN 2 WHEN ${option_optimizer} IN ('light_adam', 'centred_adam') THEN 3 ELSE 4 END, most_epochs),
  1e9)) END
FROM (
  SELECT ${train/batches.sql} AS new_batches,
         CASE WHEN ${task} = 'language' AND ${option_optimizer} IN ('light_adam', 'centred_adam') THEN 700e0
    WHEN ${task} = 'regress' AND ${option_optimizer} <> 'averaged_adam' THEN 3500e0 ELSE 1200e0 END
           / CASE WHEN ${distributed} = TRUE THEN 10 ELSE 1 END AS usual_steps,
         CASE WHEN ${distributed} = TRUE THEN 100 WHEN ${option_optimizer} = 'averaged_adam' THEN 400
              WHEN ${option_optimizer} = 'centred_adam' THEN CASE ${task} WHEN 'language' THEN 300 ELSE 1000 END ELSE 5000 END AS many_batches,
         CASE WHEN ${task} = 'language' THEN 20 ELSE 30 END AS most_epochs
) AS sizes
WHERE version = ${version};
