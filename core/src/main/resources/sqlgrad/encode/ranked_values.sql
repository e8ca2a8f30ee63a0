-- The two least and the two greatest rows count as the third, so that nothing is fitted to one or two rows.
WITH trimmed AS (
  SELECT feature, raw, x, sum(n) AS n, max(CASE WHEN x = given AND n >= 5 AND 200 * n >= sampled AND is_long = 0 THEN 1 ELSE 0 END) AS is_shared
  FROM (
    SELECT feature, raw, n, is_long, x AS given, ${schema}.nn_clamp(x, min(CASE WHEN below + n >= 3 THEN x END) OVER (PARTITION BY raw),
                                                            max(CASE WHEN total - below >= 3 THEN x END) OVER (PARTITION BY raw)) AS x
    FROM (SELECT *, sum(n) OVER (PARTITION BY raw ORDER BY x) - n AS below, sum(n) OVER (PARTITION BY raw) AS total FROM ${raw_values} AS v) AS placed
    WHERE total >= 3
  ) AS clamped, ${budget} AS budget
  GROUP BY feature, raw, x
)
-- A value weighs the root of its count, so that a spike at zero does not take all the bins.
SELECT *, ceil(bins * sum(root) OVER (PARTITION BY raw ORDER BY x) / sum(root) OVER (PARTITION BY raw)) AS bin,
       2 * sum(n) OVER (PARTITION BY raw ORDER BY x) - sum(n) OVER (PARTITION BY raw) AS past_half,
       sum(n * x) OVER (PARTITION BY raw) / sum(n) OVER (PARTITION BY raw) AS mean ${into}
FROM (SELECT trimmed.*, bins, floor(100 * sqrt(CAST(n AS DOUBLE PRECISION))) AS root FROM trimmed, ${budget} AS budget) AS weighed
