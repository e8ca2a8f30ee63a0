-- The source's columns travel in a struct, so that none can collide with the network's values.
SELECT struct(*) AS nn_source, nn_inputs(${encoder}, ${numbers}, ${texts}, ${elements}, 0) AS nn_input FROM ${relation} AS source
|> EXTEND nn_fence(nn_input) AS input
${network}, nn_source
|> EXTEND nn_decide(nn_outputs, ${threshold_class}, ${threshold}) AS nn_decided
|> SELECT nn_source.*, nn_outputs, get(${labels}.labels, nn_decided) AS nn_label, nn_outputs[nn_decided] AS nn_probability, ${threshold} AS nn_threshold,
     ${target_center} + ${target_scale} * double(nn_outputs[0]) AS nn_value
