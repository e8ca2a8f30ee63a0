SELECT label, CAST(nn_element AS DOUBLE PRECISION) AS probability, nn_label AS prediction
FROM (
  ${outputs}
) AS outputs
JOIN ${schema}.nn_version_label ON version = ${version} AND id = nn_j
ORDER BY probability DESC, id
