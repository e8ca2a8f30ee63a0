-- What each of some thresholds would do to some counts of positive and other rows, by their score.
SELECT threshold, hits / nullif(flagged, 0) AS "precision", hits / nullif(positives, 0) AS recall,
       2 * hits / nullif(flagged + positives, 0) AS f1, CAST(flagged AS BIGINT) AS flagged
FROM (
  SELECT threshold, sum(CASE WHEN score >= threshold THEN yes ELSE 0 END) AS hits, sum(CASE WHEN score >= threshold THEN yes + no ELSE 0 END) AS flagged, sum(yes) AS positives
  FROM (
    ${thresholds}
  ) AS thresholds CROSS JOIN (
    ${counts}
  ) AS counts
  GROUP BY threshold
) AS totals
