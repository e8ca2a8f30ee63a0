-- The 100,000 commonest keys of three rows or more. Fold 0 stands for a row that is in none.
WITH kept AS (
  SELECT statistic, probe, min(whole_gap) AS gap FROM ${gaps} AS gaps WHERE key_rows >= 3
  GROUP BY statistic, probe ORDER BY max(key_rows) DESC, probe LIMIT 100000
),
folded AS (
  SELECT statistic, probe, 0 AS fold, gap FROM kept
  UNION ALL
  SELECT gaps.statistic, gaps.probe, fold, gaps.gap FROM ${gaps} AS gaps JOIN kept ON kept.probe = gaps.probe WHERE gaps.gap IS NOT NULL
)
SELECT statistic, fold, (probe + fold * CAST(1e10 AS BIGINT)) * 100000 + CAST(floor(50000.5 + 10000 * ${schema}.nn_clamp(gap, -4.9, 4.9)) AS BIGINT) AS entry ${into}
FROM folded
