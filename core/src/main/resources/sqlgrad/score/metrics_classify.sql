labels AS (SELECT * FROM ${schema}.nn_version_label WHERE version = ${version}),
pairs AS (
  SELECT target, best, CAST(count(*) AS DOUBLE PRECISION) AS n, sum(CAST(loss AS DOUBLE PRECISION)) AS loss FROM scored GROUP BY target, best
),
totals AS (
  SELECT sum(n) AS n, sum(loss) AS loss,
         sum(CASE WHEN best = target THEN n ELSE 0 END) AS right_ones,
         sum(CASE WHEN target = commonest.id THEN n ELSE 0 END) AS commonest,
         sum(CASE WHEN best = target AND target = ${positive} THEN n ELSE 0 END) AS hits,
         sum(CASE WHEN best = ${positive} THEN n END) AS claimed,
         sum(CASE WHEN target = ${positive} THEN n END) AS positives
  FROM pairs, (SELECT id FROM labels ORDER BY freq DESC, id LIMIT 1) AS commonest
),
-- Each positive row beats the negative rows that score lower, and half of those that tie. They are
-- counted within bands of scores and then between them, so that no one machine must sort them all.
levels AS (
  SELECT score, floor(64 * score) AS band, CAST(count(CASE WHEN target = ${positive} THEN 1 END) AS DOUBLE PRECISION) AS yes,
         CAST(count(CASE WHEN target <> ${positive} THEN 1 END) AS DOUBLE PRECISION) AS no
  FROM scored GROUP BY score
),
bands AS (
  SELECT band, sum(yes) AS yes, sum(no) AS no, sum(yes * (below - no / 2)) AS wins
  FROM (SELECT *, sum(no) OVER (PARTITION BY band ORDER BY score) AS below FROM levels) AS within_bands
  GROUP BY band
),
wins AS (
  SELECT sum(wins + yes * (below - no)) AS wins FROM (SELECT *, sum(no) OVER (ORDER BY band) AS below FROM bands) AS between_bands
),
of_task AS (
  SELECT m.*
  FROM totals CROSS JOIN wins CROSS JOIN LATERAL (VALUES
    (3, 'unseen_labels', nullif(${usable} - n, 0)),
    (4, 'accuracy', right_ones / n),
    (5, 'auc', wins / nullif(positives * (n - positives), 0)),
    (6, 'log_loss', loss / n),
    (7, 'precision', hits / claimed),
    (8, 'recall', hits / positives),
    (9, 'baseline_accuracy', commonest / n)
  ) AS m (place, metric, value)
  UNION ALL
  SELECT 10 + actual.id * ${most_classes} + predicted.id, concat('confusion: ', actual.label, ' -> ', predicted.label), coalesce(n, 0)
  FROM labels AS actual CROSS JOIN labels AS predicted
  LEFT JOIN pairs ON target = actual.id AND best = predicted.id
  WHERE (SELECT count(*) FROM labels) <= ${most_classes}
)
