labels AS (SELECT * FROM ${schema}.nn_version_label WHERE version = ${version}),
pairs AS (
  SELECT target, decided AS best, CAST(count(*) AS DOUBLE PRECISION) AS n, sum(CAST(loss AS DOUBLE PRECISION)) AS loss FROM scored GROUP BY target, decided
),
totals AS (
  SELECT sum(n) AS n, sum(loss) AS loss,
         sum(CASE WHEN best = target THEN n ELSE 0 END) AS right_ones,
         sum(CASE WHEN target = commonest.id THEN n ELSE 0 END) AS commonest,
         sum(CASE WHEN best = target AND target = ${positive_id} THEN n ELSE 0 END) AS hits,
         sum(CASE WHEN best = ${positive_id} THEN n END) AS claimed,
         sum(CASE WHEN target = ${positive_id} THEN n END) AS positives
  FROM pairs, (SELECT id FROM labels ORDER BY freq DESC, id LIMIT 1) AS commonest
),
-- The rows that score no higher are counted within bands of scores and then between them, so that no one machine must sort them all.
levels AS (
  SELECT score, floor(64 * score) AS band, CAST(count(CASE WHEN target = ${positive_id} THEN 1 END) AS DOUBLE PRECISION) AS yes,
         CAST(count(CASE WHEN target <> ${positive_id} THEN 1 END) AS DOUBLE PRECISION) AS no
  FROM scored WHERE ${positive_id} IS NOT NULL GROUP BY score
),
ranked AS (
  SELECT yes, no, yes_before + sum(yes) OVER (PARTITION BY levels.band ORDER BY score) - yes AS yes_below,
         no_before + sum(no) OVER (PARTITION BY levels.band ORDER BY score) - no AS no_below
  FROM levels JOIN (
    SELECT band, sum(sum(yes)) OVER (ORDER BY band) - sum(yes) AS yes_before, sum(sum(no)) OVER (ORDER BY band) - sum(no) AS no_before FROM levels GROUP BY band
  ) AS bands ON bands.band = levels.band
),
-- Each positive row beats the negative rows that score lower, and half of those that tie.
curves AS (
  SELECT sum(yes * (no_below + no / 2)) AS wins, sum(yes * (positives - yes_below) / (n - yes_below - no_below)) AS precisions FROM ranked CROSS JOIN totals
),
classes AS (
  SELECT 2 * sum(CASE WHEN best = target THEN n / 2 ELSE 0 END) / sum(n) AS f1
  FROM pairs CROSS JOIN LATERAL (VALUES (CAST(target AS INTEGER)), (CAST(best AS INTEGER))) AS sides (id) GROUP BY id
),
of_task AS (
  SELECT m.*
  FROM totals CROSS JOIN curves CROSS JOIN (SELECT avg(f1) AS macro_f1 FROM classes) AS means CROSS JOIN LATERAL (VALUES
    (3, 'unseen_labels', nullif(${usable} - n, 0)),
    (4, 'accuracy', right_ones / n),
    (5, 'auc', wins / nullif(positives * (n - positives), 0)),
    (6, 'log_loss', loss / n),
    (7, 'precision', hits / claimed),
    (8, 'recall', hits / positives),
    (9, 'baseline_accuracy', CASE WHEN ${examples} > 0 THEN commonest / n END),
    (10, 'average_precision', precisions / positives),
    (11, 'f1', 2 * hits / nullif(coalesce(claimed, 0) + coalesce(positives, 0), 0)),
    (12, 'macro_f1', macro_f1)
  ) AS m (place, metric, value)
  UNION ALL
  SELECT 20 + actual.id * ${most_classes} + predicted.id, concat('confusion: ', actual.label, ' -> ', predicted.label), coalesce(n, 0)
  FROM labels AS actual CROSS JOIN labels AS predicted
  LEFT JOIN pairs ON target = actual.id AND best = predicted.id
  WHERE (SELECT count(*) FROM labels) <= ${most_classes}
)
