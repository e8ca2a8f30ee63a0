-- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
-- are rife they share a fold. A few are let be, since new rows will have theirs too.
SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1e9 * fold_draw) AS BIGINT) % 9 ELSE 0 END AS fold
FROM (
  SELECT r.*, CASE WHEN ${train/is_held_out.sql} AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
         CASE WHEN 4 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
  FROM ${drawn_rows} AS r CROSS JOIN ${cutoff} AS cutoff
  CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM ${row_counts} AS counts) AS usable FROM ${copies} AS copies) AS totals
  LEFT JOIN ${untrained} AS untrained ON untrained_class COLLATE "C" = answer COLLATE "C"
) AS split_rows
