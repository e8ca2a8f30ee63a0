WITH rough AS (
  SELECT min(answer) AS label, count(*) AS freq, min(quantity) AS lowest, max(quantity) AS highest,
         avg(CASE WHEN ${task} = 'regress' THEN quantity END) AS rough_mean, stddev_pop(CASE WHEN ${task} = 'regress' THEN quantity END) AS rough_deviation
  FROM ${records} AS records WHERE split = 'train'
  GROUP BY answer COLLATE "C"
)
SELECT label, freq, lowest, highest, mean AS center, deviation AS spread ${into} FROM (
  ${encode/steady.sql}
) AS steadied
