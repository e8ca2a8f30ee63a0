-- Whether the last epochs, as many as --patience, have all failed to lower the validation loss by a 500th.
(${steps} - ${prior_steps}) % ${batches} = 0 AND NOT ${train/is_at_end.sql} AND EXISTS (
  SELECT 1 FROM (SELECT validation_loss, ${train/latest_epoch.sql} - epoch AS age
                 FROM ${schema}.nn_version_epoch WHERE version = ${version} AND epoch > ${prior_epochs}) AS epochs
  HAVING min(CASE WHEN age < ${option_patience} THEN validation_loss END) > 0.998 * min(CASE WHEN age >= ${option_patience} THEN validation_loss END))
