SELECT version, layer, ${parameter} AS parameter, ${height} AS height, ${width} AS width, ${deviation} AS deviation
FROM ${schema}.nn_version_layer WHERE kind = ${kind}
