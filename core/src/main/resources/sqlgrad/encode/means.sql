SELECT nn_j, avg(CAST(nn_element AS DOUBLE PRECISION)) AS mean FROM (
  ${sample_inputs}
) AS cells GROUP BY nn_j
