SELECT layer, spread FROM ${schema}.nn_version_layer, ${label_counts} AS seen
WHERE version = ${version} AND dimension = 'units' AND kind IN ('dense', 'dense_relu') AND spread > 10 * ${target_scale}
  AND layer = (SELECT max(layer) FROM ${schema}.nn_version_layer WHERE version = ${version})
