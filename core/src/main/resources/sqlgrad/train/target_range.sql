-- A target is wild if it is beyond the others by thrice their range, not counting the most extreme 200th. A heavy tail
-- widens that, by how much the range grows from ten times as far in. Many different values out there are no mistakes.
WITH ends AS (
  SELECT quantity, 1 AS is_high FROM (SELECT quantity FROM ${usable_rows} AS r ORDER BY quantity DESC LIMIT 500) AS greatest_rows
  UNION ALL
  SELECT quantity, 0 FROM (SELECT quantity FROM ${usable_rows} AS r ORDER BY quantity LIMIT 500) AS least_rows
),
placed AS (
  SELECT quantity, is_high, row_number() OVER (PARTITION BY is_high ORDER BY quantity * (1 - 2 * is_high)) AS place,
         ${schema}.nn_clamp(usable / 200e0, 4, 50) AS extreme, usable / 4e0 AS quarter
  FROM ends CROSS JOIN ${row_counts} AS counts
),
marks AS (
  SELECT min(CASE WHEN is_high = 1 AND place <= extreme THEN quantity END) AS highest, min(CASE WHEN is_high = 1 THEN quantity END) AS inner_high,
         max(CASE WHEN is_high = 0 AND place <= extreme THEN quantity END) AS lowest, max(CASE WHEN is_high = 0 THEN quantity END) AS inner_low
  FROM placed WHERE place <= extreme OR (place <= 10 * extreme AND place <= quarter)
),
bounds AS (
  SELECT CASE WHEN inner_low < highest THEN lowest - 3 * (highest - lowest) * power((highest - lowest) / (highest - inner_low), 2) ELSE -1e300 END AS below,
         CASE WHEN inner_high > lowest THEN highest + 3 * (highest - lowest) * power((highest - lowest) / (inner_high - lowest), 2) ELSE 1e300 END AS above
  FROM marks
)
SELECT CASE WHEN count(DISTINCT CASE WHEN quantity < below THEN quantity END) <= 3 THEN min(below) ELSE -1e300 END AS wild_below,
       CASE WHEN count(DISTINCT CASE WHEN quantity > above THEN quantity END) <= 3 THEN min(above) ELSE 1e300 END AS wild_above ${into}
FROM ends CROSS JOIN bounds
