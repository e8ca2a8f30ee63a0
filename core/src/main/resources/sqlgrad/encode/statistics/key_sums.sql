-- The responses of each fold's rows that have each key of each statistic. A missing cell is -1.
SELECT statistic, a, b, fold, min(x) AS x, CAST(count(*) AS DOUBLE PRECISION) AS n, sum(r) AS total, sum(r * r) AS squares
FROM (
  SELECT *, CASE WHEN abs(x) < 9e15 THEN ${encode/lookup/thousandths.sql} WHEN x IS NOT NULL THEN 1e19 ELSE coalesce(other_cell, -1) END AS b FROM (
    SELECT statistic, fold, coalesce(${own_cell}, -1) AS a, ${other_cell} AS other_cell, CASE WHEN s.salt IS NOT NULL THEN ${own_raw} END AS x,
           coalesce(response, target - (${target_mean} - ${target_center}) / ${target_scale}) AS r
    FROM ${located_rows} AS located
    JOIN (SELECT *, ${encode/statistics/sampled_share.sql} AS sampled_share FROM ${statistics} AS s OFFSET NULL) AS s ON pick < sampled_share
    LEFT JOIN ${outcomes} AS o ON o.outcome = s.outcome AND id = target
    WHERE pick < (SELECT max(${encode/statistics/sampled_share.sql}) FROM ${statistics} AS s)
  ) AS cells
) AS keyed
GROUP BY statistic, a, b, fold
