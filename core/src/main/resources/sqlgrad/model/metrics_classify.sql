WITH
  labels AS (SELECT * FROM ${schema}.nn_version_label WHERE version = ${version}),
  pairs AS (SELECT target, best, count(*) AS n, sum(CAST(loss AS DOUBLE PRECISION)) AS loss FROM scored GROUP BY target, best),
  totals AS (
    SELECT CAST(sum(n) AS DOUBLE PRECISION) AS n, sum(loss) AS loss,
           coalesce(sum(n) FILTER (WHERE best = target), 0) AS right_ones,
           coalesce(sum(n) FILTER (WHERE target = (SELECT id FROM labels ORDER BY freq DESC, id LIMIT 1)), 0) AS commonest,
           CAST(coalesce(sum(n) FILTER (WHERE best = target AND target = ${positive}), 0) AS DOUBLE PRECISION) AS found,
           sum(n) FILTER (WHERE best = ${positive}) AS claimed,
           CAST(sum(n) FILTER (WHERE target = ${positive}) AS DOUBLE PRECISION) AS positives
    FROM pairs
  ),
  -- Each positive row beats the negative rows that score lower, and half of those that tie.
  wins AS (
    SELECT sum(yes * (below - no / 2.0)) AS wins
    FROM (
      SELECT count(*) FILTER (WHERE target = ${positive}) AS yes, count(*) FILTER (WHERE target <> ${positive}) AS no,
             sum(count(*) FILTER (WHERE target <> ${positive})) OVER (ORDER BY score) AS below
      FROM scored GROUP BY score
    ) AS levels
  )
SELECT m.*
FROM totals, wins, LATERAL (VALUES
  (3, 'unseen_labels', nullif(${records} - n, 0)),
  (4, 'accuracy', right_ones / n),
  (5, 'auc', wins / nullif(positives * (n - positives), 0)),
  (6, 'log_loss', loss / n),
  (7, 'precision', found / claimed),
  (8, 'recall', found / positives),
  (9, 'baseline_accuracy', commonest / n)
) AS m (place, metric, value)
UNION ALL
SELECT 10 + actual.id * ${most_classes} + predicted.id, 'confusion: ' || actual.label || ' -> ' || predicted.label, coalesce(n, 0)
FROM labels AS actual CROSS JOIN labels AS predicted
LEFT JOIN pairs ON target = actual.id AND best = predicted.id
WHERE (SELECT count(*) FROM labels) <= ${most_classes}
