-- What the statistics are of, standardised. A quantity is one outcome, and so is the second of two classes. Up to 16
-- classes have one each; more share 16, as random codes.
SELECT outcome, id, (bit - share) / sqrt(share * (1 - share) + 1e-12) AS response
FROM (
  SELECT *, sum(bit * freq) OVER (PARTITION BY outcome) / CAST(sum(freq) OVER (PARTITION BY outcome) AS DOUBLE PRECISION) AS share
  FROM (
    SELECT outcome, id, freq, CASE WHEN classes > 16 THEN floor(2 * ${schema}.nn_random(0, concat('code:', outcome, ':', id))) WHEN id = outcome THEN 1 ELSE 0 END AS bit
    FROM (SELECT id, freq, count(*) OVER () AS classes FROM ${schema}.nn_version_label WHERE version = ${version}) AS labels
    CROSS JOIN generate_series(0, 15) AS outcomes (outcome)
    WHERE outcome < classes AND (classes > 2 OR outcome = 1)
  ) AS bits
) AS shared
UNION ALL
SELECT 0, -1, NULL WHERE ${task} <> 'classify'
