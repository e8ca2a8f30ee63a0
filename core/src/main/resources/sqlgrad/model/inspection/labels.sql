SELECT label FROM ${schema}.nn_name AS n JOIN ${schema}.nn_version_label AS l ON l.version = n.version WHERE model = ${model} ORDER BY id
