SELECT target, loss, ${schema}.nn_best(output) AS best,
       CASE WHEN ${positive} IS NULL THEN ${first} ELSE ${schema}.nn_log_odds(output, ${positive}) END AS score
FROM (
  ${outputs}
) AS outputs ${engine/fence.sql}
