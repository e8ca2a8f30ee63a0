-- The gap of each first or second cell of some statistics' keys, without each fold and with all.
SELECT statistic, cell, fold, (cell_total - total) / (cell_rows - n + 3) AS gap, cell_total / (cell_rows + 3) AS whole_gap
FROM (
  SELECT statistic, ${cell} AS cell, fold, sum(n) AS n, sum(total) AS total,
         sum(sum(n)) OVER (PARTITION BY statistic, ${cell}) AS cell_rows, sum(sum(total)) OVER (PARTITION BY statistic, ${cell}) AS cell_total
  FROM ${key_sums} AS k WHERE statistic IN (SELECT statistic FROM ${statistics} AS s WHERE ${chosen})
  GROUP BY statistic, ${cell}, fold
) AS cells
