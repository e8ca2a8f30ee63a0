WITH
  counted AS (
    SELECT feature, x, min(t) AS t, count(*) AS n FROM ${cells}
    WHERE part = 0 AND (x IS NOT NULL OR t IS NOT NULL)
    GROUP BY feature, x, t COLLATE "C"
  ),
  -- In the order of a column that gives the target away, neighbours have nearly the same target.
  neighbours AS (
    SELECT feature, label, lag(label) OVER (PARTITION BY feature ORDER BY x, t COLLATE "C", place) AS beside,
           lag(label) OVER (PARTITION BY feature ORDER BY place) AS anywhere
    FROM ${cells} WHERE part = 0 AND place <= ${leak_rows}
  ),
  leaks AS (
    SELECT feature, CASE WHEN 20 * sum(${beside}) < sum(${anywhere}) THEN 1 ELSE 0 END AS leaks FROM neighbours GROUP BY feature
  )
SELECT leaks.feature, leaks, count(n) AS distinct_values, coalesce(sum(n), 0) AS known,
       sum(CASE WHEN x IS NOT NULL THEN n ELSE 0 END) AS numbers,
       sum(CASE WHEN x IS NULL AND lower(t) IN ('na', 'n/a', 'nan', 'null', '?', '-') THEN n ELSE 0 END) AS marks,
       count(CASE WHEN left(t, 2) IN ('00', '01', '02', '03', '04', '05', '06', '07', '08', '09') THEN 1 END) AS codes,
       count(CASE WHEN x <> floor(x) THEN 1 END) AS fractions,
       coalesce(max(x) - min(x), 0) AS span,
       coalesce(avg(CAST(length(t) - length(replace(t, ' ', '')) AS DOUBLE PRECISION)), 0) + 1 AS words
FROM leaks LEFT JOIN counted ON counted.feature = leaks.feature
GROUP BY leaks.feature, leaks
