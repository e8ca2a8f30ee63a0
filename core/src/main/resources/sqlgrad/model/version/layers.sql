SELECT layer, kind, inputs, units, heads, ${store/layer_parameters.sql} AS parameters
FROM ${schema}.nn_sized_layer AS l WHERE version = ${version}
ORDER BY layer
