-- Examples go into batches in the order of (ordinal, draw, pos). Where `packed` is given, a batch
-- is that many rows, and the ordinal is its number.
SELECT split, input, targets, CAST(CASE WHEN ${option_no_shuffle} = TRUE THEN ordinal END AS BIGINT) AS ordinal, pos,
       ${train/deal.sql} AS draw,
       CAST(NULL AS INTEGER) AS packed
FROM (
  ${examples_to_stage}
) AS examples
