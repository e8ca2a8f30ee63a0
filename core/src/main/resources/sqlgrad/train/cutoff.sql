-- The last draw that is held out or, with --split-by, the earliest moment. Draws are first counted in
-- buckets, so that no one machine has to sort them all.
WITH buckets AS (
  SELECT bucket, sum(count(*)) OVER (ORDER BY bucket) - count(*) AS earlier, count(*) AS n
  FROM (SELECT floor(4096 * split_draw) AS bucket FROM ${drawn_rows} AS r WHERE ${option_split_by} IS NULL) AS drawn GROUP BY bucket
),
draws AS (
  SELECT split_draw, earlier + row_number() OVER (ORDER BY split_draw) AS place
  FROM ${drawn_rows} AS r JOIN buckets ON bucket = floor(4096 * split_draw)
  WHERE ${held_out} > earlier AND ${held_out} <= earlier + n
),
-- Rows of the same moment stay together, and the earliest always train.
moments AS (
  SELECT recency, sum(count(*)) OVER (ORDER BY recency DESC) - count(*) AS later, row_number() OVER (ORDER BY recency) AS place
  FROM ${usable_rows} AS r WHERE ${option_split_by} IS NOT NULL AND recency IS NOT NULL GROUP BY recency
)
SELECT last_draw, first_moment ${into}
FROM (SELECT min(split_draw) AS last_draw FROM draws WHERE place = ${held_out}) AS by_draw
LEFT JOIN (SELECT recency AS first_moment, row_number() OVER (ORDER BY place) AS turn FROM moments WHERE later < ${held_out} AND place > 1) AS by_moment ON turn = 1
