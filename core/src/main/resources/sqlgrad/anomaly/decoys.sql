-- Each row, and its decoys. Most of those have one column, and each other by chance, from another row of the same split.
-- The rest have one spoilt cell.
SELECT key, ordinal * 9 AS ordinal, split, fold, draw, answer, quantity, ${feature_columns},
       0 AS changed_place, CAST(NULL AS DOUBLE PRECISION) AS changed_number
FROM ${ranked_rows} AS own
UNION ALL
SELECT decoy_key, own.ordinal * 9 + copy, own.split, own.fold, own.draw, own.answer, 1,
       ${mixed_cells},
       faults.place, lowest + (highest - lowest) * chance
FROM (
  SELECT *, CASE WHEN manner < 0.35 THEN floor(pick * (SELECT count(*) FROM ${faults} AS faults)) END AS chosen_fault,
         CASE WHEN manner >= 0.35 THEN floor(pick * (SELECT count(*) FROM ${schema}.nn_version_feature WHERE version = ${version} AND kind <> 'unused')) END AS chosen_feature,
         CASE WHEN manner > 0.75 THEN 0.3 ELSE 0 END AS spread, CAST(floor(2147483647 * manner) AS BIGINT) AS bits
  FROM (
    SELECT *, ${schema}.nn_random(${option_seed}, concat('manner:', decoy_key)) AS manner, ${schema}.nn_random(${option_seed}, concat('pick:', decoy_key)) AS pick,
           ${schema}.nn_random(${option_seed}, concat('donor:', decoy_key)) AS chance
    FROM (SELECT *, concat(key, ':decoy', copy) AS decoy_key FROM ${ranked_rows} AS own CROSS JOIN generate_series(1, ${anomaly/copies.sql}) AS copies (copy)) AS copied OFFSET NULL
  ) AS drawn
) AS own
JOIN ${ranked_rows} AS donor ON donor.split = own.split AND donor.rank = (own.rank + 1 + CAST(floor(chance * (own.peers - 1)) AS BIGINT)) % own.peers
LEFT JOIN ${faults} AS faults ON fault_number = chosen_fault
LEFT JOIN (
  SELECT feature AS swapped, row_number() OVER (ORDER BY feature) - 1 AS feature_number FROM ${schema}.nn_version_feature WHERE version = ${version} AND kind <> 'unused'
) AS features ON feature_number = chosen_feature
