SELECT * EXCLUDE (nn_raw, nn_inputs), ${schema}.nn_encode(nn_inputs, nn_raw) AS nn_input
FROM (
  SELECT *,
    ${raw} AS nn_raw
  FROM (${rows})
), (SELECT list(i ORDER BY i.j ASC) AS nn_inputs FROM ${schema}.nn_version_input AS i WHERE version = ${version})
