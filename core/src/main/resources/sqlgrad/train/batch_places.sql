-- Each batch's place in an epoch. Both count from 0.
SELECT batch,
       row_number() OVER (
         ORDER BY CASE WHEN ${shuffle} THEN ${schema}.nn_random(${seed}, 'order:' || ${epoch} || ':' || batch) END,
                  batch
       ) - 1 AS place
FROM generate_series(0, ${batches} - 1) AS numbers (batch)
