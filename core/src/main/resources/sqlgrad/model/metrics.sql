SELECT metric, value
FROM (${score}) AS score,
     LATERAL (VALUES
       (1, 'rows', CAST(CASE WHEN ${language} THEN ${records} ELSE examples END AS DOUBLE PRECISION)),
       (2, 'skipped_rows', nullif(${skipped}, 0)),
       (3, 'unseen_labels', CASE WHEN NOT ${language} THEN nullif(${records} - examples, 0) END),
       (4, 'tokens', CASE WHEN ${language} THEN examples END),
       (5, 'accuracy', accuracy),
       (6, 'log_loss', loss),
       (7, 'perplexity', CASE WHEN ${language} THEN exp(loss) END)
     ) AS metrics (place, metric, value)
WHERE value IS NOT NULL
ORDER BY place
