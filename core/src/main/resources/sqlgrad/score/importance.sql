SELECT column_name AS "column", avg(abs(contribution)) AS importance
FROM (
  ${contributions}
) AS contributions
GROUP BY column_name
ORDER BY importance DESC, column_name
