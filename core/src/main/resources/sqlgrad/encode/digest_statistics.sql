SELECT entries FROM ${schema}.nn_version_input
WHERE version = ${version} AND role = 'statistic' AND other_raw IS NULL
  AND feature IN (SELECT feature FROM ${schema}.nn_version_feature WHERE version = ${version} AND salt IS NOT NULL)
