-- Examples go into batches in the order of (ordinal, draw, pos).
SELECT split, input, target, ordinal, pos,
       CASE WHEN ordinal IS NULL THEN ${schema}.nn_random(${seed}, 'deal:' || key || ':' || pos) END AS draw
FROM (
  ${examples}
) AS examples
