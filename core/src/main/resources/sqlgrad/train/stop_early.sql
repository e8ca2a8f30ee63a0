UPDATE ${schema}.nn_version SET epochs = ${train/latest_epoch.sql} - prior_epochs WHERE version = ${version};
