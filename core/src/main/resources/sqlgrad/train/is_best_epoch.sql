${encoding} = 'table' AND (SELECT validation_loss FROM ${schema}.nn_version_epoch WHERE version = ${version} AND epoch = ${train/latest_epoch.sql})
  < coalesce((SELECT validation_loss FROM ${schema}.nn_version_epoch WHERE version = ${version} AND epoch = ${kept_epoch}), 1e300)
