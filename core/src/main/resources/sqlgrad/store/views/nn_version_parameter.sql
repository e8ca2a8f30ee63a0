SELECT version, layer, parameter ${binary} AS parameter, height, width, mean, sqrt(CAST(gain AS DOUBLE PRECISION) / width) AS deviation,
       CASE WHEN layer = 0 THEN parameter ELSE concat('layer', layer, '.', parameter) END ${binary} AS tensor
FROM ${schema}.nn_sized_layer CROSS JOIN LATERAL (VALUES
  ${parameters}
) AS declared (of_kind, parameter, height, width, mean, gain)
WHERE kind = of_kind ${binary}
