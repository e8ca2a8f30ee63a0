SELECT model, layer, kind, inputs, units, heads,
       (SELECT CAST(sum(CAST(height AS BIGINT) * width) AS BIGINT) FROM ${schema}.nn_version_parameter AS p WHERE p.version = l.version AND p.layer = l.layer) AS parameters
FROM ${schema}.nn_name AS n JOIN ${schema}.nn_sized_layer AS l ON l.version = n.version
