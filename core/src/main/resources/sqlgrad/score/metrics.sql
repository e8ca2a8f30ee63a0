WITH
  scored AS MATERIALIZED (
    ${score/decided.sql}
  ),
  ${of_task},
  metrics (place, metric, value) AS (
    SELECT 1, 'rows', CAST(CASE WHEN ${task} = 'language' THEN ${usable} ELSE (SELECT count(*) FROM scored) END AS DOUBLE PRECISION)
    UNION ALL SELECT 2, 'skipped_rows', nullif(${skipped}, 0)
    UNION ALL SELECT * FROM of_task
  )
SELECT metric, value FROM metrics WHERE value IS NOT NULL ORDER BY place, metric COLLATE "C"
