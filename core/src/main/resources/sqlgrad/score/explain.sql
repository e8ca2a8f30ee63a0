SELECT ${identity}, prediction AS ${outcome}, CAST(rank AS BIGINT) AS rank, column_name AS "column", coalesce(word, ${value}) AS value, contribution
FROM (
  SELECT *, row_number() OVER (PARTITION BY nn_row ORDER BY abs(contribution) DESC, column_name, word) AS rank
  FROM (
    ${contributions}
  ) AS contributions
) AS ranked
JOIN ${rows} AS nn_rows ON nn_rows.nn_row = ranked.nn_row
WHERE rank <= ${top}
ORDER BY ranked.nn_row, rank
