-- A model that is not yet published shows the epochs of the version in training.
SELECT n.model, epoch, e.steps, e.loss, elapsed_ms, e.examples, e.lr,
       validation_loss, validation_accuracy, test_loss, test_accuracy,
       table_rows, buffer_hits, buffer_reads, temp_bytes, validation_auc, validation_rmse, test_auc, test_rmse
FROM ${schema}.nn_name AS n
JOIN ${schema}.nn_version AS v ON v.model COLLATE "C" = n.model COLLATE "C" AND v.version = coalesce(n.version, v.version)
JOIN ${schema}.nn_version_epoch AS e ON e.version = v.version
