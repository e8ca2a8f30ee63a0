UPDATE ${schema}.nn_version_input SET typical = means.mean
FROM (
  SELECT nn_j, avg(CAST(nn_element AS DOUBLE PRECISION)) AS mean FROM (
    ${cells}
  ) AS cells
  GROUP BY nn_j
) AS means
WHERE version = ${version} AND j = nn_j;
