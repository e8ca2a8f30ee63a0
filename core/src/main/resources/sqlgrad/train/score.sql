SELECT avg(loss) AS mean_loss,
       avg(CAST(CASE WHEN ${task} = 'regress' THEN NULL WHEN best = target THEN 1 ELSE 0 END AS DOUBLE PRECISION)) AS accuracy
FROM (
  ${scores}
) AS scored
