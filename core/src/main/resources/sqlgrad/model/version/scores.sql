-- The baseline always predicts the commonest class, or the mean, of the training rows.
SELECT metric, value, baseline
FROM (
  SELECT CAST(sum(n) AS DOUBLE PRECISION) AS n,
         sum(CASE WHEN decided = target THEN n ELSE 0 END) AS right_ones,
         sum(CASE WHEN popularity = 1 THEN n ELSE 0 END) AS commonest,
         sum(-n * ln(share)) AS guessed_loss,
         CAST(sum(CASE WHEN decided = target AND target = positive_id THEN n ELSE 0 END) AS DOUBLE PRECISION) AS hits,
         sum(CASE WHEN decided = positive_id THEN n END) AS claimed,
         sum(CASE WHEN target = positive_id THEN n END) AS positives
  FROM (
    ${model/version/decided.sql}
  ) AS decisions
  CROSS JOIN (SELECT ${score/positive_id.sql} AS positive_id) AS positives
  LEFT JOIN (
    SELECT id, row_number() OVER (ORDER BY freq DESC, id) AS popularity, (freq + 0.5e0) / (sum(freq) OVER () + 0.5e0) AS share
    FROM ${schema}.nn_version_label WHERE version = ${version}
  ) AS labels ON id = target
) AS totals
JOIN ${schema}.nn_version_epoch ON version = ${version} AND epoch = coalesce(${kept_epoch}, ${train/latest_epoch.sql})
CROSS JOIN LATERAL (VALUES
  (1, 'rows', n, CAST(NULL AS DOUBLE PRECISION)),
  (2, 'accuracy', CASE WHEN ${task} = 'classify' THEN right_ones / n END, commonest / n),
  (3, 'auc', CASE WHEN ${task} = 'classify' THEN validation_auc END, 0.5e0),
  (4, 'log_loss', CASE WHEN ${task} = 'classify' THEN validation_loss END, guessed_loss / n),
  (5, 'precision', hits / claimed, NULL),
  (6, 'recall', hits / positives, NULL),
  (7, 'rmse', validation_rmse, validation_baseline_rmse)
) AS m (place, metric, value, baseline)
WHERE value IS NOT NULL
ORDER BY place
