-- Compares shares of the rows with what they were in training, where a counts the one and b the other. Feature 0 is the prediction.
WITH counts AS (
  SELECT feature, measure, bucket, CAST(sum(a) AS DOUBLE PRECISION) AS a, CAST(sum(b) AS DOUBLE PRECISION) AS b
  FROM (
    SELECT feature, CASE measure WHEN 'rare' THEN 'unseen' ELSE measure END AS measure, CAST(bucket AS DOUBLE PRECISION) AS bucket, n AS a, 0 AS b
    FROM ${schema}.nn_version_histogram WHERE version = ${version}
    UNION ALL
    SELECT feature, measure, bucket, 0, n FROM (
      ${score/drift/cell_counts.sql}
    ) AS of_cells
    UNION ALL
    SELECT feature, measure, bucket, 0, n FROM (
      ${score/drift/vector_counts.sql}
    ) AS of_vectors
    UNION ALL
    SELECT 0, measure, bucket, a, b
    FROM (
      SELECT best, score, n AS a, 0 AS b FROM ${schema}.nn_version_score WHERE version = ${version}
      UNION ALL
      ${score/drift/prediction_counts.sql}
    ) AS predictions
    CROSS JOIN (SELECT count(*) AS classes FROM ${schema}.nn_version_label WHERE version = ${version}) AS labels
    CROSS JOIN LATERAL (VALUES ('rows', 0), (CASE WHEN classes > 2 THEN 'value' ELSE 'range' END, CASE WHEN classes > 2 THEN best ELSE score END)) AS measures (measure, bucket)
  ) AS both_sides
  GROUP BY feature, measure, bucket
),
totals AS (
  SELECT *, max(CASE measure WHEN 'rows' THEN a END) OVER (PARTITION BY feature) AS trained, max(CASE measure WHEN 'rows' THEN b END) OVER (PARTITION BY feature) AS given
  FROM counts
),
-- The shares are of each bucket; of those up to each, if they are in order; and of all that have grown, which is a choice among many.
events AS (
  SELECT feature, measure, trained, given, choice, ${schema}.nn_clamp(a_rows / nullif(trained, 0), 0, 1) AS p, b_rows / given AS q, count(*) OVER () AS tests
  FROM (
    SELECT *, sum(a) OVER (PARTITION BY feature, measure ORDER BY bucket) AS a_so_far, sum(b) OVER (PARTITION BY feature, measure ORDER BY bucket) AS b_so_far,
           sum(CASE WHEN b * trained > a * given THEN a ELSE 0 END) OVER (PARTITION BY feature, measure) AS a_grown,
           sum(CASE WHEN b * trained > a * given THEN b ELSE 0 END) OVER (PARTITION BY feature, measure) AS b_grown,
           count(*) OVER (PARTITION BY feature, measure) AS buckets, min(bucket) OVER (PARTITION BY feature, measure) AS first_bucket
    FROM totals
  ) AS summed
  CROSS JOIN LATERAL (VALUES (0, 0, a, b), (1, 0, a_so_far, b_so_far), (2, buckets, a_grown, b_grown)) AS sums (event, choice, a_rows, b_rows)
  WHERE event = 0 OR (event = 1 AND measure IN ('range', 'sum')) OR (event = 2 AND bucket = first_bucket AND measure IN ('range', 'value', 'hour'))
),
-- A change counts if it is sure, by the log of its likelihood ratio, and not tiny, by Cohen's h. Fewer unseen values are none.
-- The predictions for rows that were learnt from spread wider than the validation rows' did, so those must move further.
judged AS (
  SELECT feature, measure, q, choice, CASE WHEN trained = 0 THEN NULL WHEN measure = 'unseen' AND q < p THEN 0 ELSE abs(q - p) END AS gap,
         CASE WHEN trained * (p * ln((p + 1e-12) / pooled) + (1 - p) * ln((1 - p + 1e-12) / (1 - pooled)))
                   + given * (q * ln((q + 1e-12) / pooled) + (1 - q) * ln((1 - q + 1e-12) / (1 - pooled))) > ln(200e0 * tests) + choice * ln(2e0)
               AND 2 * abs(asin(sqrt(q)) - asin(sqrt(p))) >= 0.2 AND (feature > 0 OR abs(q - p) >= 0.15) THEN 1 ELSE 0 END AS matters
  FROM (SELECT *, (p * trained + q * given + 1e-6) / (trained + given + 2e-6) AS pooled FROM events) AS compared
)
SELECT coalesce(column_name, 'prediction') AS column_name, shift, missing, unseen, unreadable, CASE WHEN drifts = 1 THEN TRUE ELSE FALSE END AS drifted
FROM (
  SELECT feature, max(CASE WHEN choice = 0 OR matters = 1 THEN gap END) AS shift, max(CASE WHEN gap > 0 THEN matters ELSE 0 END) AS drifts, max(CASE measure WHEN 'missing' THEN q ELSE 0 END) AS missing,
         max(CASE measure WHEN 'unseen' THEN q ELSE 0 END) AS unseen, max(CASE measure WHEN 'unreadable' THEN q ELSE 0 END) AS unreadable
  FROM judged GROUP BY feature
) AS features
LEFT JOIN ${schema}.nn_version_feature AS f ON version = ${version} AND f.feature = features.feature
ORDER BY CASE features.feature WHEN 0 THEN 1 ELSE 0 END, features.feature
