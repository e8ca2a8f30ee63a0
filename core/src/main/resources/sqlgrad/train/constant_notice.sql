SELECT 'On the validation rows this model is no better than a constant prediction. Its columns may say nothing about the target.' AS message
FROM ${schema}.nn_version_epoch
WHERE version = ${version} AND epoch = coalesce(${kept_epoch}, ${train/latest_epoch.sql}) AND validation_z < 1.5 AND ${task} <> 'language'
