SELECT column_name, coalesce(word, left(${value}, 100)) AS value, contribution
FROM (
  ${score/word_contributions.sql}
) AS contributions
ORDER BY ${score/influence.sql}
