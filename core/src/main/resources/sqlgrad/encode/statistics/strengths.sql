-- How surely each candidate's gaps go with what its prior misses, in standard errors. Rounded, so that every engine ranks alike.
SELECT s.*, cells, deviation, coalesce(floor(1000 * covariance / nullif(deviation * sqrt(squared_residual + 1e-9), 0)) / 1000, 0) AS z
FROM ${statistics} AS s JOIN (
  SELECT statistic, floor(0.5 + sum(CASE WHEN key_rows >= 3 THEN n / key_rows ELSE 0 END)) AS cells, sum(gap * residual) AS covariance,
         floor(1e6 * sqrt(sum(n * gap * gap) / sum(n))) / 1e6 AS deviation, abs(sum(squared_residual)) AS squared_residual
  FROM (
    ${encode/statistics/gaps.sql}
  ) AS gaps GROUP BY statistic
) AS measured ON measured.statistic = s.statistic
