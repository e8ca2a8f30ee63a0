-- The target's values. Text may hold numbers too, with a stray word or a mark for a missing value among them.
SELECT count(*) AS classes, count(target_number) AS numbers,
       count(CASE WHEN target_number <> floor(target_number) OR abs(target_number) > 9e18 THEN 1 END) AS fractions,
       count(DISTINCT written) AS written_values, sum(CASE WHEN written IS NOT NULL THEN n ELSE 0 END) AS written_rows,
       count(CASE WHEN written <> floor(written) OR written IS NULL THEN 1 END) AS unlike_codes,
       sum(CASE WHEN written IS NULL AND ${schema}.nn_is_mark(t) = FALSE THEN n ELSE 0 END) AS strays,
       count(${schema}.nn_truth(t)) AS truths, count(CASE WHEN length(t) = 1 THEN 1 END) AS letters
FROM (
  SELECT *, ${schema}.nn_read_number(t, 'point') AS written FROM (
    SELECT target_number, min(t) AS t, count(*) AS n
    FROM (SELECT target_number, CASE WHEN target_number IS NULL THEN target_text END AS t FROM ${source} AS source) AS targets
    WHERE target_number IS NOT NULL OR t IS NOT NULL
    GROUP BY target_number, t COLLATE "C"
  ) AS counted
) AS distinct_targets
