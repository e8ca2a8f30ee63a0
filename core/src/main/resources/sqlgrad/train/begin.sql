-- A run's version, before anything is known of it.
${store/add_name.sql}
INSERT INTO ${schema}.nn_version (version, model, origin, created_at, task, loss, epochs, examples, batches, steps, prior_steps, prior_epochs)
VALUES (${version}, ${model}, ${version}, current_timestamp, 'classify', 'cross_entropy', 0, 0, 0, 0, 0, 0);
