SELECT version, layer, kind,
  ${sizes}
FROM ${schema}.nn_version_layer GROUP BY version, layer, kind
