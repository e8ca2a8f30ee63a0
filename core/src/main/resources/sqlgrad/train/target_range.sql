-- A target is wild if it is beyond the others by thrice their range, not counting the few most extreme.
SELECT CASE WHEN lowest < highest THEN 4 * lowest - 3 * highest ELSE -1e300 END AS wild_below,
       CASE WHEN lowest < highest THEN 4 * highest - 3 * lowest ELSE 1e300 END AS wild_above
FROM (SELECT max(quantity) AS lowest FROM (SELECT quantity FROM ${usable_rows} AS r ORDER BY quantity LIMIT 4) AS least_rows) AS low_end,
     (SELECT min(quantity) AS highest FROM (SELECT quantity FROM ${usable_rows} AS r ORDER BY quantity DESC LIMIT 4) AS greatest_rows) AS high_end
