SELECT step, number, input, len(input) AS batch, len(input[1]) AS length, list_count(targets) AS counted,
       list_transform(targets, lambda target: coalesce(target, -1)) AS target
FROM (
  SELECT step, batch AS number, list(input ORDER BY position) AS input, flatten(list(targets ORDER BY position)) AS targets
  FROM ${examples}
  JOIN ${places} USING (example)
  JOIN (
    ${steps}
  ) USING (batch)
  GROUP BY step, batch
)
