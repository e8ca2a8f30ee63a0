-- Integrated gradients: each input's share in the step from a typical row to this one.
WITH
  nn_start AS (
    -- The path starts from no text, and runs through the sums of its pieces' vectors.
    SELECT nn_row, if(layers[1].layer = 0, ${schema}.nn_flat_forward(layers[1], [nn_input], NULL::FLOAT[][])[1], nn_input) AS input,
           nn_layers AS layers, loss, threshold, threshold_class,
           list_resize((SELECT list(i.typical::FLOAT ORDER BY i.j ASC) FROM ${schema}.nn_version_input AS i WHERE version = ${version}),
                       nn_layers[1].inputs, 0) AS typical
    FROM (${rows}), (SELECT *, layers[if(layers[1].layer = 0, 2, 1):] AS nn_layers FROM ${network})
  ),
  nn_with_path AS (SELECT *, ${schema}.nn_flat_output(layers, [input]) AS nn_logits, ${path} AS nn_path FROM nn_start),
  nn_forward AS (
    SELECT *, ${schema}.nn_prediction(loss, nn_logits)[1] AS nn_output, ${schema}.nn_flat_flows(layers, nn_path) AS nn_flows FROM nn_with_path
  ),
  nn_with_targets AS (
    SELECT *, nn_flows[-1] AS nn_last,
           repeat([${schema}.nn_decide(nn_output, threshold_class, threshold)::FLOAT], ${path_steps}) AS nn_targets
    FROM nn_forward
  ),
  nn_with_grad AS (SELECT *, ${schema}.nn_explanation_grad(loss, nn_last, nn_targets) AS nn_grad FROM nn_with_targets),
  nn_backward AS (
    SELECT *, list_reduce(range(len(layers), 0, -1), lambda nn_so_far, nn_k:
                ${schema}.nn_input_grad(layers[nn_k], nn_flows[nn_k], nn_so_far), nn_grad) AS input_grad
    FROM nn_with_grad
  )
SELECT nn_row, nn_output, ${shares} AS nn_shares FROM nn_backward
