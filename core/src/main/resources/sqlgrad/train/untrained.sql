-- The classes that would be held out altogether.
SELECT min(answer) AS untrained_class FROM ${drawn_rows} AS r CROSS JOIN ${cutoff} AS cutoff WHERE answer IS NOT NULL
GROUP BY answer COLLATE "C" HAVING min(CASE WHEN ${train/is_held_out.sql} THEN 1 ELSE 0 END) = 1
