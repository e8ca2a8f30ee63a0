-- The rows of the batches that --steps will reach. No other is encoded.
SELECT key AS needed_key
FROM (
  SELECT key, floor((row_number() OVER (ORDER BY ${train/deal.sql}, ordinal) - 1) / ${option_batch}) AS batch
  FROM (SELECT key, ordinal, 1 AS pos FROM ${records} AS records WHERE split = 'train') AS examples
) AS dealt
JOIN (
  ${train/batch_places.sql}
) AS places USING (batch)
WHERE place < ${option_staged_batches}
