-- For each key of each statistic, and each fold that has it: how far the other folds' mean response lies from a prior,
-- shrunk as if three more rows lay on it. The prior of an exact value is its cell's gap, and that of a pair the mean of
-- its cells' gaps. Those come from the other folds too, or else a row's target would leak into its input.
SELECT statistic, ${schema}.nn_probe(statistic, 0, a,
       ${encode/lookup/second_cell.sql}) AS probe, fold, n, key_rows,
       total - n * prior AS residual, squares - 2 * prior * total + n * prior * prior AS squared_residual,
       CASE WHEN key_rows - n >= 3 THEN (key_total - total - (key_rows - n) * prior) / (key_rows - n + 3) END AS gap,
       (key_total - key_rows * whole_prior) / (key_rows + 3) AS whole_gap
FROM (
  SELECT k.*, salt, key_rows, key_total,
         coalesce((of_a.gap + of_b.gap) / 2, of_a.gap, 0) AS prior, coalesce((of_a.whole_gap + of_b.whole_gap) / 2, of_a.whole_gap, 0) AS whole_prior
  FROM ${key_sums} AS k
  LEFT JOIN ${statistics} AS s ON s.statistic = k.statistic
  LEFT JOIN (SELECT statistic, a, b, sum(n) AS key_rows, sum(total) AS key_total FROM ${key_sums} AS k GROUP BY statistic, a, b) AS of_key
    ON of_key.statistic = k.statistic AND of_key.a = k.a AND of_key.b = k.b
  LEFT JOIN (
    ${gaps_of_a}
  ) AS of_a ON of_a.statistic = k.statistic AND of_a.cell = k.a AND of_a.fold = k.fold
  LEFT JOIN (
    ${gaps_of_b}
  ) AS of_b ON of_b.statistic = k.statistic AND of_b.cell = k.b AND of_b.fold = k.fold
) AS with_priors
