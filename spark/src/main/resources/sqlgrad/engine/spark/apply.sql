SELECT nn_fence(CAST(input AS ARRAY<FLOAT>)) AS input, targets[0] AS target
FROM (
  ${examples}
)
WHERE targets[0] IS NOT NULL
${network}, target
