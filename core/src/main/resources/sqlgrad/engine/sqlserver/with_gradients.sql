${schema}.nn_checkpoint AS t
JOIN #gradients AS gradient ON gradient.layer = t.layer AND gradient.parameter = t.parameter AND gradient.i = t.i AND gradient.j = t.j
