-- Examples go into batches in the order of (ordinal, draw, pos). Where `packed` is given, a batch
-- is that many rows, and the ordinal is its number.
SELECT split, input, targets, ordinal, pos,
       CASE WHEN ordinal IS NULL THEN ${schema}.nn_random(${seed}, concat('deal:', key, ':', pos)) END AS draw,
       CAST(NULL AS INTEGER) AS packed
FROM (
  ${examples}
) AS examples
