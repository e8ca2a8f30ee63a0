WITH counted AS (
  SELECT feature, x, min(t) AS t, count(*) AS n FROM ${cells} AS c
  WHERE x IS NOT NULL OR t IS NOT NULL
  GROUP BY feature, x, t COLLATE "C"
),
-- Each distinct text, as each kind of column would read it.
readings AS MATERIALIZED (
  SELECT feature, t, n, coalesce(x, CASE WHEN abs(written) <= 1e150 THEN written END) AS x, ${schema}.nn_truth(t) AS truth,
         CASE WHEN t LIKE '%:%' OR t LIKE '%_ day%' OR t LIKE '%_ mon%' OR t LIKE '%_ year%' THEN ${schema}.nn_read_duration(t) END AS duration,
         CASE WHEN dated = 1 THEN ${schema}.nn_read_moment(t, 'dmy') END AS as_dmy,
         CASE WHEN dated = 1 AND t NOT LIKE '____-%-%' AND t NOT LIKE '____/%/%' THEN ${schema}.nn_read_moment(t, 'mdy') END AS as_mdy,
         CASE WHEN substring(t, 2, 1) IN ('/', '-') THEN concat('0', t) ELSE t END AS padded,
         -- Whether it shows a decimal comma or a decimal point. 1,250 shows neither.
         CASE WHEN written IS NULL OR t LIKE '%,%,%' THEN 0
              WHEN t LIKE '%,%' AND t NOT LIKE '%,%.%' THEN CASE WHEN written = ${schema}.nn_read_number(t, 'comma') THEN 1 ELSE 0 END
              WHEN t LIKE '%._' OR t LIKE '%.__' OR t LIKE '0.%' THEN -1 ELSE 0 END AS comma
  FROM (SELECT *, ${schema}.nn_read_number(t, 'point') AS written,
               CASE WHEN length(t) < 40 AND (t LIKE '%_-%_-_%' OR t LIKE '%_/%_/_%' OR t LIKE '%_.%_.__%') THEN 1 END AS dated
        FROM counted OFFSET NULL) AS texts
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
       sum(CASE WHEN x IS NOT NULL THEN n ELSE 0 END) AS numbers, count(x) AS distinct_numbers,
       sum(CASE WHEN ${schema}.nn_is_mark(t) = TRUE THEN n ELSE 0 END) AS marks,
       sum(CASE WHEN duration IS NOT NULL THEN n ELSE 0 END) AS durations,
       sum(CASE WHEN truth IS NOT NULL THEN n ELSE 0 END) AS truths, max(truth) - min(truth) AS truth_span,
       count(DISTINCT CASE WHEN lower(t) IN ('t', 'f', 'y', 'n') THEN lower(t) END) AS letters,
       sum(CASE WHEN as_dmy IS NOT NULL THEN n ELSE 0 END) AS dates,
       count(CASE WHEN as_dmy <> as_mdy THEN 1 END) AS either_order,
       -- A day past the 12th shows the order: above 0 for the day first, and below for the month.
       sum(CASE WHEN as_dmy IS NULL OR as_mdy IS NULL THEN 0
                WHEN substring(padded, 3, 1) IN ('/', '-') AND left(padded, 2) COLLATE "C" > '12' COLLATE "C" THEN 1
                WHEN substring(padded, 6, 1) IN ('/', '-') AND substring(padded, 4, 2) COLLATE "C" > '12' COLLATE "C" THEN -1 ELSE 0 END) AS day_first,
       count(as_mdy) AS year_last, sum(comma) AS commas,
       count(CASE WHEN left(t, 2) IN ('00', '01', '02', '03', '04', '05', '06', '07', '08', '09') THEN 1 END) AS codes,
       count(CASE WHEN x <> floor(x) THEN 1 END) AS fractions, min(x) AS lowest, coalesce(max(x) - min(x), 0) AS span,
       coalesce(avg(CAST(length(t) - length(replace(t, ' ', '')) AS DOUBLE PRECISION)), 0) + 1 AS words,
       coalesce(avg(CAST(CASE WHEN ascii(t) BETWEEN 3584 AND 4255 OR ascii(t) BETWEEN 12288 AND 40959 THEN length(t) ELSE 0 END AS DOUBLE PRECISION)), 0) AS unspaced,
       coalesce(sum(CAST(n AS DOUBLE PRECISION) * (n - 1)), 0) AS repeats,
       -- Of e-mail, the web or a network, or with as many digits as an account or a telephone.
       count(CASE WHEN t LIKE '%_@_%' OR t LIKE '%://%' OR t LIKE '%_._%._%._%' OR t LIKE '%:%:%' OR abs(x) >= 1e6
                    OR (substring(t, 1, 1) IN ('+', '(', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9') AND length(t) >= 10)
                    OR (length(t) >= 9 AND length(t) - 6 >= length(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(t, '0', ''), '1', ''), '2', ''), '3', ''), '4', ''), '5', ''), '6', ''), '7', ''), '8', ''), '9', '')))
                  THEN 1 END) AS addresses ${into}
FROM gaps CROSS JOIN (SELECT count(*) AS sampled FROM ${sample} AS s) AS sizes LEFT JOIN readings ON readings.feature = gaps.feature
GROUP BY gaps.feature
