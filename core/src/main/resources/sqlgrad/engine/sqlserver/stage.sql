INSERT INTO #staged
SELECT split, position / ${batch}, position % ${batch}, input, targets
FROM (
  SELECT split, input, targets, ROW_NUMBER() OVER (PARTITION BY split ORDER BY ordinal, draw, pos) - 1 AS position
  FROM (
    ${examples}
  ) AS shuffled
) AS placed;
