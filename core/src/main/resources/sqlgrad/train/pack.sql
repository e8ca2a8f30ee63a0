-- Lays each batch's windows end to end in a few rows of about one length, so that little is padding.
-- Batches of windows that are alike in length would need less, and train far worse.
WITH RECURSIVE
  dealt AS MATERIALIZED (
    ${train/shuffle.sql}
  ),
  -- A window that goes on with a document has no start token, so it must open a row.
  windows AS MATERIALIZED (
    SELECT *, row_number() OVER (PARTITION BY batch ORDER BY goes_on DESC, tokens DESC, place) AS turn
    FROM (
      SELECT *, CAST(floor(place / ${option_batch}) AS INTEGER) AS batch
      FROM (SELECT input, targets, array_length(input, 1) AS tokens, pos > 0 AS goes_on,
                   row_number() OVER (ORDER BY ordinal, draw, pos) - 1 AS place
            FROM dealt WHERE split = 'train') AS placed
    ) AS batched
  ),
  -- Each in turn goes to the row with the most room.
  turns (batch, turn, sizes, room, line) AS (
    SELECT batch, 0, array_agg(CAST(tokens AS INTEGER) ORDER BY turn),
           ${schema}.nn_padded(ARRAY[0], CAST(greatest(ceil(sum(tokens) * 1.0 / max(tokens)), count(*) FILTER (WHERE goes_on)) AS INTEGER), 0), 0
    FROM windows GROUP BY batch
    UNION ALL
    SELECT batch, turn + 1, sizes, room[1:best] || ARRAY[room[best + 1] - sizes[turn + 1]] || room[best + 2:], best
    FROM (SELECT *, CAST(${schema}.nn_best(room) AS INTEGER) AS best FROM turns WHERE turn < array_length(sizes, 1)) AS chosen
  ),
  lines AS (
    SELECT batch, line, array_agg(id ORDER BY turn, k) AS input, array_agg(target ORDER BY turn, k) AS targets, count(*) AS tokens
    FROM (SELECT batch, line, turn, generate_subscripts(input, 1) AS k, unnest(input) AS id, unnest(targets) AS target
          FROM windows JOIN turns USING (batch, turn)) AS cells
    GROUP BY batch, line
  )
SELECT split, input, targets, ordinal, pos, draw, packed FROM dealt WHERE split <> 'train'
UNION ALL
SELECT 'train', ${schema}.nn_padded(input, longest, CAST(0 AS DOUBLE PRECISION)), ${schema}.nn_padded(targets, longest, CAST(NULL AS REAL)),
       batch, line, 0, packed
FROM (SELECT *, CAST(max(tokens) OVER whole AS INTEGER) AS longest, CAST(count(*) OVER whole AS INTEGER) AS packed
      FROM lines WINDOW whole AS (PARTITION BY batch)) AS evened
