SELECT model, tensor, i, generate_subscripts(elements, 1) - 1 AS j, unnest(elements) AS value
FROM ${schema}.nn_name
JOIN ${schema}.nn_version_parameter USING (version)
JOIN ${schema}.nn_version_tensor USING (version, layer, parameter)
WHERE slot = 'value'
