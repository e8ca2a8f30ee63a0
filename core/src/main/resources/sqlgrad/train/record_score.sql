UPDATE ${schema}.nn_version_epoch SET ${split}_loss = mean_loss, ${split}_accuracy = accuracy, ${split}_auc = auc, ${split}_rmse = rmse, ${split}_baseline_rmse = baseline_rmse, ${split}_z = z
FROM ${score} AS score
WHERE version = ${version} AND epoch = ${train/latest_epoch.sql};
