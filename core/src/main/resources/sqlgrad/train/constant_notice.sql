SELECT 'As far as the validation rows show, this model is no better than a constant. It needs more rows, or columns that say more.' AS message
FROM ${schema}.nn_version_epoch
WHERE version = ${version} AND epoch = coalesce(${kept_epoch}, ${train/latest_epoch.sql}) AND validation_z < 1.5 AND ${task} <> 'language'
