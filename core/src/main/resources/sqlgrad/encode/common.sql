SELECT feature, t FROM (
  SELECT feature, min(t) AS t, count(*) AS n, row_number() OVER (PARTITION BY feature ORDER BY count(*) DESC, t COLLATE "C") AS place
  FROM ${cells} AS c WHERE t IS NOT NULL
  GROUP BY feature, t COLLATE "C"
) AS ranked, ${budget} AS budget
WHERE n >= fewest_rows AND place <= most_categories
