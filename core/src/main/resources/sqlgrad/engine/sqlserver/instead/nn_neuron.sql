SELECT model, w.layer, w.i AS neuron, elements AS weights, b.value AS bias
FROM ${schema}.nn_name AS n
JOIN ${schema}.nn_tensor_row AS w ON w.version = n.version AND w.parameter = 'weight' AND slot = 'value'
JOIN ${schema}.nn_version_tensor AS b ON b.version = w.version AND b.layer = w.layer AND b.parameter = 'bias' AND b.i = w.i
