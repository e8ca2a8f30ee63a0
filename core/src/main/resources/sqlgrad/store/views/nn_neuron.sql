SELECT model, layer, i AS neuron, w.elements AS weights, b.elements[1] AS bias
FROM ${schema}.nn_name
JOIN ${schema}.nn_version_tensor AS w USING (version)
JOIN ${schema}.nn_version_tensor AS b USING (version, layer, slot, i)
WHERE slot = 'value' AND w.parameter = 'weight' AND b.parameter = 'bias'
