${schema}.nn_checkpoint AS t
JOIN #pass AS gradient ON gradient.layer = t.layer AND gradient.name = t.parameter + '_grad' AND gradient.i = t.i AND gradient.j = t.j
  AND t.parameter = REPLACE(gradient.name, '_grad', '') -- The same again, in a form that can use the whole key.
