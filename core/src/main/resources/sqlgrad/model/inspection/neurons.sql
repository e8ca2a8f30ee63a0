SELECT neuron, weights FROM ${schema}.nn_neuron WHERE model = ${model} AND layer = 1 AND neuron < ${count} ORDER BY neuron
