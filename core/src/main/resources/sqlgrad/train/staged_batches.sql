SELECT 'staged_batches' AS name, CAST(CAST(${schema}.nn_clamp(${option_steps}, 1, ${batches}) AS BIGINT) AS VARCHAR) AS value
