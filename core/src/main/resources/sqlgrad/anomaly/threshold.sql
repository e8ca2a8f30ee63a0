-- About a hundredth of the ordinary validation rows score higher. Up to three in a hundred are taken not to be ordinary, if they
-- are over twenty times as likely among the decoys. The margin keeps rows that equal the last of the others on its side.
UPDATE ${schema}.nn_version SET threshold = (
  SELECT max(score) + 1e-3 FROM (
    SELECT score, row_number() OVER (ORDER BY score) AS place,
           greatest(count(*) FILTER (WHERE score < ${anomaly/prior.sql} + 3) OVER (), ceil(0.97 * count(*) OVER ())) AS ordinary
    FROM ${validation_scores} AS scored WHERE target = 0
  ) AS ranked WHERE place <= least(ordinary, ceil(0.992 * (ordinary + 1))))
WHERE version = ${version};
