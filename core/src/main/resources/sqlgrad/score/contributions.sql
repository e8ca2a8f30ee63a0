SELECT nn_row, nn_prediction AS prediction, f.column_name, coalesce(${target_scale}, 1) * sum(CAST(nn_element AS DOUBLE PRECISION)) AS contribution
FROM (
  ${shares}
) AS shares
JOIN ${schema}.nn_version_input AS i ON i.version = ${version} AND i.j = nn_j
JOIN ${schema}.nn_version_feature AS f ON f.version = ${version} AND f.feature = i.feature
GROUP BY nn_row, nn_prediction, f.column_name
