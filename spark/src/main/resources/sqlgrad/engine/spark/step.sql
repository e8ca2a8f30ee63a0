-- One step, from the state before it to the state after. The workers each take some blocks of the
-- batch; one of them then adds up their gradients and moves the weights.
SELECT *, inline(array(nn_state)) FROM nn_batch
${gradients},
  size(input) AS block_rows
|> AGGREGATE
  sum(block_rows) AS batch_rows,
  ${sums}
|> EXTEND inline(array(nn_state))
${update},
  step + 1 AS step, examples + batch_rows AS examples, total_loss + double(loss_sum) * batch_rows AS total_loss
