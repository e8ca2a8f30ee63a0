-- The latest epoch, with a line for people to read. A language model's loss is shown as a perplexity.
SELECT *, concat(
  'epoch ', epoch, '/', ${prior_epochs} + CAST(ceil(CAST(${train/last_step.sql} - ${prior_steps} AS DOUBLE PRECISION) / ${batches}) AS BIGINT),
  '  loss ', ${schema}.nn_formatted(loss, 4),
  CASE WHEN ${task} = 'language' THEN concat('  perplexity ', ${schema}.nn_formatted(exp(${schema}.nn_clamp(loss, 0, 30)), 2)) END,
  ${validation_summary},
  ${test_summary},
  '  ', ${schema}.nn_formatted(elapsed_ms / 1000, 1), ' s') AS message
FROM ${schema}.nn_version_epoch WHERE version = ${version} AND epoch = ${train/latest_epoch.sql}
