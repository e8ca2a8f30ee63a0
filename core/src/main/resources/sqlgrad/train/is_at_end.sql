${steps} >= ${prior_steps} + CAST(${batches} AS BIGINT) * ${epochs}
