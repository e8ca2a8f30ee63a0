SELECT nn_row, min(nn_prediction) AS prediction, f.column_name, ${scale} * sum(share) AS contribution
FROM (
  SELECT nn_row, ${prediction} AS nn_prediction, generate_subscripts(nn_shares, 1) - 1 AS j, unnest(nn_shares) AS share
  FROM (
    ${attributed}
  ) AS attributed
) AS shares
JOIN ${schema}.nn_version_input AS i ON i.version = ${version} AND i.j = shares.j
JOIN ${schema}.nn_version_feature AS f ON f.version = ${version} AND f.feature = i.feature
GROUP BY nn_row, f.column_name
