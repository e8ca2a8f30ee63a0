-- A hundredth of the ordinary validation rows score higher. One that is over twenty times as likely among the decoys is not
-- ordinary. The margin keeps rows that equal the last of the others on its side.
UPDATE ${schema}.nn_version SET threshold = (
  SELECT coalesce(max(score) + 1e-3, ${anomaly/prior.sql} + 3) FROM (
    SELECT score, row_number() OVER (ORDER BY score) AS place, count(*) OVER () AS n
    FROM ${validation_scores} AS scored WHERE target = 0 AND score < ${anomaly/prior.sql} + 3
  ) AS ranked WHERE place <= ceil(0.992 * (n + 1)))
WHERE version = ${version};
