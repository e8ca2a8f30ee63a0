SELECT v.model, v.version, CASE v.version WHEN n.version THEN 'published' WHEN previous THEN 'previous' ELSE 'unfinished' END AS state, task,
       (${store/shape.sql}) AS shape,
       (SELECT CAST(sum(CAST(height AS BIGINT) * width) AS BIGINT) FROM ${schema}.nn_version_parameter WHERE version = v.version) AS parameters,
       input_column, target_column, input_scale, positive, tokenizer, loss, CAST(r.optimizer AS VARCHAR) AS optimizer, r.lr, CAST(r.schedule AS VARCHAR) AS schedule,
       r.weight_decay, r.batch, prior_epochs + epochs AS epochs, r.seed, r.shuffle, examples, steps, kept_epoch, created_at, validation_auc, validation_rmse,
       threshold, coverage
FROM ${schema}.nn_name AS n
JOIN ${schema}.nn_version AS v ON v.model COLLATE "C" = n.model COLLATE "C"
JOIN ${schema}.nn_version_recipe AS r ON r.version = v.version
LEFT JOIN (SELECT version AS scored, epoch, validation_auc, validation_rmse FROM ${schema}.nn_version_epoch) AS e ON scored = v.version AND epoch = kept_epoch
