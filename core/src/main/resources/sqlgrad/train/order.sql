-- The place in an epoch of each batch that was staged. Those are numbered among themselves.
SELECT row_number() OVER (ORDER BY batch) - 1 AS batch, place FROM (
  ${train/batch_places.sql}
) AS places WHERE place < ${staged_batches}
