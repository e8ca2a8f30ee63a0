-- For each key of each statistic, and each fold that has it: how far the other folds' mean response lies from a prior,
-- shrunk as if three more rows lay on it. The prior of an exact value is its cell's gap, and that of a pair the mean of
-- its cells' gaps. Those come from the other folds too, or else a row's target would leak into its input.
SELECT statistic, ${schema}.nn_probe(statistic, 0, a,
       ${encode/lookup/second_cell.sql}) AS probe, fold, n, key_rows,
       total - n * prior AS residual, squares - 2 * prior * total + n * prior * prior AS squared_residual,
       CASE WHEN key_rows - n >= 3 THEN (key_total - total - (key_rows - n) * prior) / (key_rows - n + 3) END AS gap,
       (key_total - key_rows * whole_prior) / (key_rows + 3) AS whole_gap
FROM (
  SELECT *, weight_a * (a_total - a_fold_total) / (a_rows - a_fold_rows + 3) + weight_b * (b_total - b_fold_total) / (b_rows - b_fold_rows + 3) AS prior,
         weight_a * a_total / (a_rows + 3) + weight_b * b_total / (b_rows + 3) AS whole_prior
  FROM (
    SELECT *,
           sum(n) OVER (PARTITION BY statistic, a, b) AS key_rows, sum(total) OVER (PARTITION BY statistic, a, b) AS key_total,
           sum(n) OVER (PARTITION BY statistic, a) AS a_rows, sum(total) OVER (PARTITION BY statistic, a) AS a_total,
           sum(n) OVER (PARTITION BY statistic, a, fold) AS a_fold_rows, sum(total) OVER (PARTITION BY statistic, a, fold) AS a_fold_total,
           sum(n) OVER (PARTITION BY statistic, b) AS b_rows, sum(total) OVER (PARTITION BY statistic, b) AS b_total,
           sum(n) OVER (PARTITION BY statistic, b, fold) AS b_fold_rows, sum(total) OVER (PARTITION BY statistic, b, fold) AS b_fold_total
    FROM (
      SELECT statistic, a, b, fold, min(salt) AS salt, min(x) AS x, CAST(count(*) AS DOUBLE PRECISION) AS n, sum(r) AS total, sum(r * r) AS squares,
             CAST(CASE WHEN min(salt) IS NOT NULL THEN 1 WHEN min(other_raw) IS NOT NULL THEN 0.5 ELSE 0 END AS DOUBLE PRECISION) AS weight_a,
             CAST(CASE WHEN min(other_raw) IS NOT NULL THEN 0.5 ELSE 0 END AS DOUBLE PRECISION) AS weight_b
      FROM (
        SELECT *, CASE WHEN salt IS NULL THEN other_cell WHEN abs(x) < 9e15 THEN ${encode/lookup/thousandths.sql} END AS b FROM (
          SELECT statistic, fold, s.salt, s.other_raw, ${own_cell} AS a, ${other_cell} AS other_cell, CASE WHEN s.salt IS NOT NULL THEN ${own_raw} END AS x,
                 coalesce(response, target - (${target_mean} - ${target_center}) / ${target_scale}) AS r
          FROM ${located_rows} AS located CROSS JOIN ${statistics} AS s
          LEFT JOIN ${outcomes} AS o ON o.outcome = s.outcome AND id = target
          -- A sample would see too few rows of each of very many keys.
          WHERE pick < ${share} OR is_digest = 1 OR (s.salt IS NOT NULL AND pick < 10 * ${share})
        ) AS cells
      ) AS keyed
      GROUP BY statistic, a, b, fold
    ) AS summed
  ) AS windowed
) AS with_priors
