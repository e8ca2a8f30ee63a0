-- Integrated gradients: each input's share in the step from a typical row to this one.
WITH
  nn_start AS (
    SELECT nn_row, nn_input AS input, layers, loss, task,
           (SELECT list(i.typical::FLOAT ORDER BY i.j ASC) FROM ${schema}.nn_version_input AS i WHERE version = ${version}) AS typical
    FROM (${rows}), ${schema}.nn_flat_network(${model}, 'table')
  ),
  nn_along AS (SELECT *, ${schema}.nn_flat_output(layers, [input]) AS nn_logits, ${path} AS nn_path FROM nn_start),
  nn_there AS (
    SELECT *, ${schema}.nn_prediction(loss, nn_logits)[1] AS nn_output, ${schema}.nn_flat_flows(layers, nn_path) AS nn_flows FROM nn_along
  ),
  nn_aimed AS (
    SELECT *, if(task = 'regress', 'output', loss) AS nn_kind, nn_flows[-1] AS nn_last,
           repeat([${schema}.nn_best(nn_output)::FLOAT], ${path_steps}) AS nn_targets
    FROM nn_there
  ),
  nn_judged AS (SELECT *, ${schema}.nn_loss(nn_kind, nn_last, nn_targets).output_grad AS nn_grad FROM nn_aimed),
  nn_back AS (
    SELECT *, list_reduce(range(len(layers), 0, -1), lambda nn_so_far, nn_k:
                ${schema}.nn_input_grad(layers[nn_k], nn_flows[nn_k], nn_so_far), nn_grad) AS input_grad
    FROM nn_judged
  )
SELECT nn_row, nn_output, ${shares} AS nn_shares FROM nn_back
