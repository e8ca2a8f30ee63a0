-- The batch that each step of an epoch trains on. Epochs count from 1, steps and batches from 0.
SELECT batch,
       (${epoch} - 1) * ${batches} - 1 + row_number() OVER (
         ORDER BY CASE WHEN ${shuffle} THEN ${schema}.nn_random(${seed}, 'order:' || ${epoch} || ':' || batch) END,
                  batch
       ) AS step
FROM generate_series(0, ${batches} - 1) AS batches (batch)
