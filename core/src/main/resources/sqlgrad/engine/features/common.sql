SELECT feature, t
FROM (
  SELECT feature, min(t) AS t, row_number() OVER (PARTITION BY feature ORDER BY count(*) DESC, t COLLATE "C") AS place
  FROM ${cells} WHERE t IS NOT NULL
  GROUP BY feature, t COLLATE "C" HAVING count(*) >= ${fewest}
) AS ranked
WHERE place <= ${most}
