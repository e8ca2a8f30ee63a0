SELECT model, layer, kind, inputs, units, heads,
       ${store/layer_parameters.sql} AS parameters
FROM ${schema}.nn_name AS n JOIN ${schema}.nn_sized_layer AS l ON l.version = n.version
