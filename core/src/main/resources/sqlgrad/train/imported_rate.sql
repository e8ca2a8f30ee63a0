-- Adam moves each weight by about its rate. Where inputs are large, a usual rate would undo all that the network has learnt.
SELECT 0.001e0 / ${schema}.nn_clamp(coalesce(avg(${schema}.nn_magnitude(input, 0)), 0) / 8, 1, 1e30) AS by_inputs
FROM (
  ${inputs}
) AS examples
