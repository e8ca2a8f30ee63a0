of_task AS (
  SELECT m.*
  FROM (SELECT count(*) AS n, avg(loss) AS loss, avg(CAST(CASE WHEN best = target THEN 1 ELSE 0 END AS DOUBLE PRECISION)) AS accuracy FROM scored) AS totals
  CROSS JOIN LATERAL (VALUES
    (3, 'tokens', CAST(n AS DOUBLE PRECISION)), (4, 'accuracy', 1e0 * accuracy), (5, 'log_loss', 1e0 * loss), (6, 'perplexity', exp(loss))
  ) AS m (place, metric, value)
)
