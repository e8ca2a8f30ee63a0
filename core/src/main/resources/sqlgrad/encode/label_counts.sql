SELECT min(answer) AS label, count(*) AS freq, min(quantity) AS lowest, max(quantity) AS highest,
       avg(CASE WHEN ${task} = 'regress' THEN quantity END) AS center, stddev_pop(CASE WHEN ${task} = 'regress' THEN quantity END) AS spread
FROM ${records} AS records WHERE split = 'train'
GROUP BY answer COLLATE "C"
