SELECT ${step}::BIGINT AS step, 0::BIGINT AS examples, 0::FLOAT AS loss, 0::FLOAT AS last_rate,
  ${tensors},
  0e0 AS total_loss
FROM ${schema}.nn_checkpoint
WHERE version = ${version}
