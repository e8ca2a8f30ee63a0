SELECT who, calls, CASE WHEN sum(calls) OVER (PARTITION BY shape) = 1 THEN 1 ELSE 0 END AS single FROM ${runs} AS runs
