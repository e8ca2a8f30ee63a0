WITH counted AS (
  SELECT feature, x, min(t) AS t, count(*) AS n FROM ${cells} AS c
  WHERE x IS NOT NULL OR t IS NOT NULL
  GROUP BY feature, x, t COLLATE "C"
),
-- In the order of a column that gives the target away, neighbours have nearly the same target.
neighbours AS (
  SELECT feature, answer, quantity,
         lag(answer) OVER (PARTITION BY feature ORDER BY x, t COLLATE "C", place) AS answer_beside,
         lag(answer) OVER (PARTITION BY feature ORDER BY place) AS answer_anywhere,
         lag(quantity) OVER (PARTITION BY feature ORDER BY x, t COLLATE "C", place) AS quantity_beside,
         lag(quantity) OVER (PARTITION BY feature ORDER BY place) AS quantity_anywhere
  FROM ${cells} AS c WHERE 8 * place <= ${encode/sample_size.sql}
),
gaps AS (
  SELECT feature,
         sum(CASE WHEN answer IS NULL THEN power(quantity - quantity_beside, 2) WHEN answer <> answer_beside THEN 1 END) AS beside,
         sum(CASE WHEN answer IS NULL THEN power(quantity - quantity_anywhere, 2) WHEN answer <> answer_anywhere THEN 1 END) AS anywhere
  FROM neighbours GROUP BY feature
)
SELECT gaps.feature, max(CASE WHEN 20 * coalesce(beside, 0) < anywhere THEN 1 ELSE 0 END) AS leaks,
       max(sampled) AS sampled, count(n) AS distinct_values, coalesce(sum(n), 0) AS known,
       sum(CASE WHEN x IS NOT NULL THEN n ELSE 0 END) AS numbers,
       sum(CASE WHEN x IS NULL AND lower(t) IN ('na', 'n/a', 'nan', 'null', '?', '-') THEN n ELSE 0 END) AS marks,
       count(CASE WHEN left(t, 2) IN ('00', '01', '02', '03', '04', '05', '06', '07', '08', '09') THEN 1 END) AS codes,
       count(CASE WHEN x <> floor(x) THEN 1 END) AS fractions, coalesce(max(x) - min(x), 0) AS span,
       coalesce(avg(CAST(length(t) - length(replace(t, ' ', '')) AS DOUBLE PRECISION)), 0) + 1 AS words ${into}
FROM gaps CROSS JOIN (SELECT count(*) AS sampled FROM ${sample} AS s) AS sizes LEFT JOIN counted ON counted.feature = gaps.feature
GROUP BY gaps.feature
