SELECT target, loss, ${schema}.nn_best(output) AS best,
       CASE WHEN ${positive_id} IS NULL THEN ${first} ELSE ${schema}.nn_log_odds(output, ${positive_id}) END AS score,
       CASE WHEN ${schema}.nn_width(output) = 3 THEN output END AS quantiles
FROM (
  ${outputs}
) AS outputs ${engine/fence.sql}
