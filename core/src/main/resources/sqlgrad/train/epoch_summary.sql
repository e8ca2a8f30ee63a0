-- The latest epoch, with a line for people to read. A language model's loss is shown as a perplexity.
SELECT *, concat(
  'epoch ', epoch, '/', ${prior_epochs} + CAST(ceil(CAST(${train/last_step.sql} - ${prior_steps} AS DOUBLE PRECISION) / ${batches}) AS BIGINT),
  '  loss ', ${schema}.nn_formatted(loss, 4),
  CASE WHEN ${task} = 'language' THEN concat('  perplexity ', ${schema}.nn_formatted(exp(${schema}.nn_clamp(loss, 0, 30)), 2)) END,
  CASE WHEN validation_loss IS NULL THEN NULL
       WHEN ${task} = 'language' THEN concat('  validation ', ${schema}.nn_formatted(exp(${schema}.nn_clamp(validation_loss, 0, 30)), 2))
       WHEN ${task} = 'regress' THEN concat('  validation loss ', ${schema}.nn_formatted(validation_loss, 4))
       ELSE concat('  validation accuracy ', ${schema}.nn_formatted(100 * validation_accuracy, 2), '%') END,
  CASE WHEN test_loss IS NULL THEN NULL
       WHEN ${task} = 'language' THEN concat('  test ', ${schema}.nn_formatted(exp(${schema}.nn_clamp(test_loss, 0, 30)), 2))
       WHEN ${task} = 'regress' THEN concat('  test loss ', ${schema}.nn_formatted(test_loss, 4))
       ELSE concat('  test accuracy ', ${schema}.nn_formatted(100 * test_accuracy, 2), '%') END,
  '  ', ${schema}.nn_formatted(elapsed_ms / 1000, 1), ' s') AS message
FROM ${schema}.nn_version_epoch WHERE version = ${version} AND epoch = ${train/latest_epoch.sql}
