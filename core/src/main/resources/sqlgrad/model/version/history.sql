SELECT epoch, CAST(sum(steps) OVER (ORDER BY epoch) AS BIGINT) AS step, examples, lr, elapsed_ms / 1000 AS seconds, elapsed_ms / steps AS ms_per_step,
       loss, validation_loss, test_loss, validation_accuracy, test_accuracy, table_rows, buffer_hits, buffer_reads, temp_bytes,
       validation_auc, test_auc, validation_rmse, test_rmse
FROM ${schema}.nn_version_epoch
WHERE version = ${version}
ORDER BY epoch
