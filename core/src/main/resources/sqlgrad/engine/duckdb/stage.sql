SELECT *, if(split = 'train', position // ${batch}, NULL) AS batch
FROM (
  SELECT split, input::FLOAT[] AS input, target, row_number() OVER (PARTITION BY split ORDER BY ordinal, draw, pos) - 1 AS position
  FROM (
    ${examples}
  )
)
