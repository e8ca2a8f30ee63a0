-- Ids are renumbered among the touched rows.
WITH given AS MATERIALIZED (
  ${batches}
),
ranks AS (
  SELECT *, row_number() OVER (PARTITION BY number ORDER BY id) AS place FROM (
    ${used}
  )
),
placed AS (
  SELECT number, any_value(touched) AS ${size}, list(id + 1 ORDER BY id) FILTER (place IS NOT NULL) AS ${size}_touched,
         list(coalesce(place, touched + id + 1) ORDER BY id) AS ${size}_places${lists}
  FROM (SELECT number, count(*) AS touched FROM ranks GROUP BY number) CROSS JOIN range(${height}) AS ids (id) LEFT JOIN ranks USING (number, id)
  GROUP BY number
)
SELECT * REPLACE (${renumbered})
FROM given JOIN placed USING (number)
