SELECT nn_j, avg(CAST(nn_element AS DOUBLE PRECISION)) AS mean FROM (
  ${cells}
) AS cells
GROUP BY nn_j
