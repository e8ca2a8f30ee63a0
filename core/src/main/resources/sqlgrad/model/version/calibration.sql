SELECT sum(n * ${schema}.nn_clamp(score, 0, 1)) / sum(n) AS predicted,
       CAST(sum(CASE WHEN target = positive_id THEN n ELSE 0 END) AS DOUBLE PRECISION) / sum(n) AS observed, CAST(sum(n) AS BIGINT) AS examples
FROM (
  SELECT *, ceil(1e1 * sum(n) OVER (ORDER BY score) / sum(n) OVER ()) AS tenth FROM (
    ${model/version/middle.sql}
  ) AS scores
) AS ranked
CROSS JOIN (SELECT ${score/positive_id.sql} AS positive_id) AS positives
GROUP BY tenth
ORDER BY tenth
