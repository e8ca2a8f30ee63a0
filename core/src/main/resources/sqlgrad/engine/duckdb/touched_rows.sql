-- Ids are renumbered among the touched rows. The first row is always one of them, so that there is never none.
WITH given AS MATERIALIZED (
  ${batches}
),
ranks AS (
  SELECT step, id, row_number() OVER (PARTITION BY step ORDER BY id) AS place
  FROM (SELECT step, unnest(list_distinct([0] || flatten(list_transform(input, lambda row_i: row_i[${numbers} + 1:]))))::INTEGER AS id FROM given)
),
placed AS (
  SELECT step, list(id + 1 ORDER BY id) FILTER (place IS NOT NULL) AS touched, list(coalesce(place, touched_count + id + 1) ORDER BY id) AS places
  FROM (SELECT step, count(*) AS touched_count FROM ranks GROUP BY step) CROSS JOIN range(${tokens}) AS ids (id) LEFT JOIN ranks USING (step, id)
  GROUP BY step
)
SELECT * REPLACE (list_transform(input, lambda row_i: list_transform(row_i, lambda cell, j:
                    if(j > ${numbers}, places[cell::INTEGER + 1] - 1, cell)::FLOAT)) AS input)
FROM given JOIN placed USING (step)
