UPDATE ${schema}.nn_version_epoch SET ${split}_loss = mean_loss, ${split}_accuracy = accuracy
FROM ${score} AS score
WHERE version = ${version} AND epoch = ${train/latest_epoch.sql};
