-- nn_trace has these too, and takes far longer to plan.
SELECT layer, generate_subscripts(outputs, 1) - 1 AS unit, unnest(outputs) AS value
FROM (
  SELECT generate_subscripts(flows, 1) - 1 AS layer, unnest(flows)[1] AS outputs
  FROM (
    SELECT ${schema}.nn_flat_flows(layers, ${schema}.nn_vector_input(network, input)) AS flows
    FROM (SELECT ${input} AS input), ${schema}.nn_flat_network(${model}, 'classify') AS network
  )
)
WHERE layer > 0
ORDER BY layer, unit
