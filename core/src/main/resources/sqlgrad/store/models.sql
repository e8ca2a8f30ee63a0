SELECT model,
       ${store/status.sql} AS status,
       task, shape, parameters, (SELECT count(*) FROM ${schema}.nn_version_epoch WHERE version = m.version) AS epochs,
       m.steps, e.loss, validation_loss, validation_accuracy, test_accuracy,
       (SELECT sum(elapsed_ms) / 1000 FROM ${schema}.nn_version_epoch WHERE version = m.version) AS seconds, e.validation_auc, e.validation_rmse
FROM ${schema}.nn_model_version AS m
LEFT JOIN ${schema}.nn_version_epoch AS e
  ON e.version = m.version
 AND e.epoch = coalesce(kept_epoch, (SELECT max(epoch) FROM ${schema}.nn_version_epoch WHERE version = m.version))
WHERE state <> 'previous'
ORDER BY model, state
