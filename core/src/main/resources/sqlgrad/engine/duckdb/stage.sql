SELECT split, input, targets, position, CASE WHEN split = 'train' THEN if(packed IS NULL, position // ${batch}, ordinal) END AS batch
FROM (
  SELECT * REPLACE (input::FLOAT[] AS input), row_number() OVER (PARTITION BY split ORDER BY ordinal, draw, pos) - 1 AS position
  FROM (
    ${examples}
  )
)
