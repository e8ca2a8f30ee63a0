INSERT INTO ${schema}.nn_version_tensor (version, layer, parameter, i, j, ${slots})
SELECT version, layer, parameter, i, CAST(cell.[key] AS INT),
  ${by_slot}
FROM ${rows} AS lines CROSS APPLY OPENJSON(elements) AS cell
GROUP BY version, layer, parameter, i, cell.[key];
