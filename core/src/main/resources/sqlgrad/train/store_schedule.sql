-- The best epoch so far no longer counts if it was judged on other rows.
UPDATE ${schema}.nn_version SET
  batches = new_batches, epochs = new_epochs, prior_epochs = epochs_before, prior_steps = steps - reached,
  kept_epoch = CASE WHEN other_examples IS NULL AND reached > 0 THEN kept_epoch END
FROM ${resumed_schedule} AS resumed
WHERE version = ${version};
INSERT INTO ${schema}.nn_version_option (version, name, place, value)
SELECT version, 'steps', 0, CAST(prior_steps + ${option_more_steps} AS VARCHAR) FROM ${schema}.nn_version WHERE version = ${version} AND ${option_more_steps} IS NOT NULL;
