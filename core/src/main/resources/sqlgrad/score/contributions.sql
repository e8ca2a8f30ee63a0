-- The statistic of a pair belongs half to each of its columns.
SELECT nn_row, nn_prediction AS prediction, column_name, word, coalesce(${target_scale}, 1) * sum(CAST(nn_element AS DOUBLE PRECISION)) / 2 AS contribution
FROM (
  ${shares}
) AS shares
JOIN (
  SELECT j, column_name, CASE kind WHEN 'text' THEN '(length)' END AS word
  FROM ${schema}.nn_version_input AS i CROSS JOIN generate_series(1, 2) AS halves (half)
  JOIN ${schema}.nn_version_feature AS f ON f.version = i.version AND CASE half WHEN 1 THEN raw ELSE coalesce(other_raw, raw) END BETWEEN first AND first + width - 1
  WHERE i.version = ${version}
) AS owners ON j = nn_j
GROUP BY nn_row, nn_prediction, column_name, word
