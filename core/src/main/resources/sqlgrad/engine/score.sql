SELECT count(*) AS examples, avg(loss) AS loss,
       avg(CASE WHEN ${schema}.nn_best(output) = target THEN 1 ELSE 0 END) FILTER (WHERE ${schema}.nn_width(output) > 1) AS accuracy
FROM (
  ${scored}
) AS scored
