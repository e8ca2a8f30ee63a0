SELECT ${step}::BIGINT AS step, 0::BIGINT AS examples, 0e0 AS total_loss,
       0::FLOAT AS loss, 0::FLOAT AS last_rate,
  ${tensors}
FROM ${schema}.nn_checkpoint
WHERE version = ${version}
