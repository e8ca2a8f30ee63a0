SELECT column_name AS "column", avg(abs(contribution)) AS importance
FROM (
  SELECT column_name, sum(contribution) AS contribution FROM (
    ${contributions}
  ) AS contributions GROUP BY nn_row, column_name
) AS of_columns
GROUP BY column_name
ORDER BY importance DESC, column_name
