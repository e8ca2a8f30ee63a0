INSERT INTO ${schema}.nn_version_loss (version, step, loss) SELECT version, steps, ${loss} FROM ${schema}.nn_version WHERE version = ${version};
