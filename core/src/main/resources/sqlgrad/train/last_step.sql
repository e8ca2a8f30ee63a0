CASE WHEN ${option_steps} < ${prior_steps} + CAST(${batches} AS BIGINT) * ${epochs} THEN ${option_steps}
     ELSE ${prior_steps} + CAST(${batches} AS BIGINT) * ${epochs} END
