SELECT input, targets, nn_fence(transform(targets, id -> coalesce(id, 0F))) AS target
FROM (
  ${examples}
)
${network}, targets
|> SELECT inline(arrays_zip(targets, output, loss)) AS (target, output, loss)
|> WHERE target IS NOT NULL
