-- Integrated gradients: each input's share in the step from a typical row to this one.
${rows}
|> EXTEND nn_fence(nn_input) AS input
${prediction}, nn_row, nn_input
${path}, nn_row, nn_input, nn_output
|> EXTEND path AS input, array_repeat(float(nn_decide(nn_output, ${threshold_class}, ${threshold})), ${points}) AS target
${input_grad}, nn_row, nn_input, nn_output
${shares}, nn_row, nn_output
|> SELECT nn_row, nn_output, shares AS nn_shares
