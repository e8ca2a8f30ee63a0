WITH
  counted AS (
    SELECT feature, x, t, count(*) AS n FROM ${cells}
    WHERE part = 0 AND (x IS NOT NULL OR t IS NOT NULL)
    GROUP BY feature, x, t
  ),
  -- In the order of a column that gives the target away, neighbours have nearly the same target.
  neighbours AS (
    SELECT feature, label, lag(label) OVER (PARTITION BY feature ORDER BY x, t COLLATE "C", place) AS beside,
           lag(label) OVER (PARTITION BY feature ORDER BY place) AS anywhere
    FROM ${cells} WHERE part = 0 AND place <= ${leak_rows}
  ),
  leaks AS (
    SELECT feature, 20 * sum(${beside}) < sum(${anywhere}) AS leaks FROM neighbours GROUP BY feature
  )
SELECT feature, leaks, count(n) AS distinct_values, coalesce(sum(n), 0) AS known,
       coalesce(sum(n) FILTER (WHERE x IS NOT NULL), 0) AS numbers,
       coalesce(sum(n) FILTER (WHERE x IS NULL AND lower(t) IN ('na', 'n/a', 'nan', 'null', '?', '-')), 0) AS marks,
       count(*) FILTER (WHERE ${schema}.nn_matches(t, '^0[0-9]')) > 0 AS coded,
       count(*) FILTER (WHERE x <> floor(x)) = 0 AS whole,
       coalesce(max(x) - min(x), 0) AS span,
       coalesce(avg(length(t) - length(replace(t, ' ', ''))), 0) + 1 AS words
FROM leaks LEFT JOIN counted USING (feature)
GROUP BY feature, leaks
