SELECT column_name, coalesce(word, left(${value}, 100)) AS value, contribution
FROM (
  ${contributions}
) AS contributions
ORDER BY abs(contribution) DESC, column_name ASC, word ASC
