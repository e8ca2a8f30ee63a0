SELECT m.model, task, shape, parameters, (SELECT count(*) FROM ${schema}.nn_run WHERE model = m.model) AS epochs,
       m.steps, r.loss,
       validation_loss, validation_accuracy
FROM ${schema}.nn_model AS m
LEFT JOIN ${schema}.nn_run AS r
  ON r.model = m.model AND r.epoch = coalesce(kept_epoch, (SELECT max(epoch) FROM ${schema}.nn_run WHERE model = m.model))
ORDER BY m.model
