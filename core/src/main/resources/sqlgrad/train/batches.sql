CAST(ceil(CAST(${examples} AS DOUBLE PRECISION) / ${option_batch}) AS BIGINT)
