-- A score is the prediction or, of two classes, the positive one's probability, rounded down to two digits. Decoys do not count.
-- A regressor's target is kept only to the nearest eighth of its scale.
SELECT target, best, score, count(*) AS n
FROM (
  SELECT target, best, coalesce(${score/rounded.sql}, 0) AS score
  FROM (
    SELECT CAST(CASE WHEN classes > 0 THEN target ELSE floor(8 * ${schema}.nn_clamp(CAST(target AS DOUBLE PRECISION), -1e6, 1e6) + 0.5) END AS INTEGER) AS target, CAST(CASE WHEN classes > 0 THEN best ELSE 0 END AS INTEGER) AS best,
           CAST(CASE classes WHEN 0 THEN ${score/predicted.sql}
                             WHEN 2 THEN abs(CASE WHEN target = positive_id THEN 0 ELSE 1 END - exp(-${schema}.nn_clamp(CAST(loss AS DOUBLE PRECISION), 0, 50))) END AS DOUBLE PRECISION) AS x
    FROM ${validation_scores} AS scored
    CROSS JOIN (SELECT count(*) AS classes FROM ${schema}.nn_version_label WHERE version = ${version}) AS labels
    CROSS JOIN (SELECT ${score/positive_id.sql} AS positive_id) AS positives
    WHERE ${task} <> 'anomaly' OR target = 0
  ) AS exact
) AS rounded
GROUP BY target, best, score
