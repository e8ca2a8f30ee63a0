-- Examples go into batches in the order of (ordinal, draw, pos). Where `packed` is given, a batch
-- is that many rows, and the ordinal is its number.
SELECT split, input, targets, CAST(CASE WHEN ${option_no_shuffle} = TRUE THEN ordinal END AS BIGINT) AS ordinal, pos,
       CASE WHEN ${option_no_shuffle} = FALSE THEN ${schema}.nn_random(${option_seed}, concat('deal:', key, ':', pos)) END AS draw,
       CAST(NULL AS INTEGER) AS packed
FROM (
  ${examples_to_stage}
) AS examples
