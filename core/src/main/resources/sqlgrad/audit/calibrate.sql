UPDATE ${schema}.nn_version
SET audit_threshold = coalesce((
  SELECT min(score) FROM (
    SELECT score, row_number() OVER (ORDER BY score) AS place, count(*) OVER () AS texts FROM (
      ${audit/anomaly_score.sql}
    ) AS scores
  ) AS ranked WHERE 100 * place >= 99 * texts), audit_threshold)
WHERE version = ${version};

DELETE FROM ${schema}.nn_held_out WHERE version = ${version};
