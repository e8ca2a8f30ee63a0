SELECT model, tensor, i, j, value
FROM ${schema}.nn_name AS n
JOIN ${schema}.nn_version_parameter AS p ON p.version = n.version
JOIN ${schema}.nn_version_tensor AS t ON t.version = p.version AND t.layer = p.layer AND t.parameter = p.parameter
