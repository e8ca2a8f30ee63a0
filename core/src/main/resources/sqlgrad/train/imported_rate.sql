-- Adam moves each weight by about its rate. Where inputs are large, a usual rate would undo all that the network has learnt.
SELECT 'lr' AS name, CAST(0.001e0 / ${schema}.nn_clamp(coalesce(max(${schema}.nn_magnitude(input, 0)), 0) / 8, 1, 1e30) AS VARCHAR) AS value
FROM (
  ${inputs}
) AS examples
