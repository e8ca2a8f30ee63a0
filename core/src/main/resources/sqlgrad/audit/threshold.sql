SELECT min(score) AS threshold FROM (
  SELECT score, row_number() OVER (ORDER BY score) AS place, count(*) OVER () AS texts FROM (
    ${audit/anomaly_score.sql}
  ) AS scores
) AS ranked WHERE 100 * place >= 99 * texts
