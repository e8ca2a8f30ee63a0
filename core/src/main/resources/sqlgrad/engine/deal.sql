-- Numbers the examples of each split. Batch b of training is the positions from b * batch on.
SELECT split, input, target,
       row_number() OVER (
         PARTITION BY split
         ORDER BY ordinal,
                  CASE WHEN ordinal IS NULL THEN ${schema}.nn_random(${seed}, 'deal:' || key || ':' || pos) END,
                  pos
       ) - 1 AS position
FROM (
  ${examples}
) AS examples
