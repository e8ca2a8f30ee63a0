SELECT m.*
FROM (SELECT count(*) AS n, avg(loss) AS loss, avg(CASE WHEN best = target THEN 1 ELSE 0 END) AS accuracy FROM scored) AS totals,
     LATERAL (VALUES (3, 'tokens', CAST(n AS DOUBLE PRECISION)), (4, 'accuracy', accuracy), (5, 'log_loss', loss), (6, 'perplexity', exp(loss))) AS m (place, metric, value)
