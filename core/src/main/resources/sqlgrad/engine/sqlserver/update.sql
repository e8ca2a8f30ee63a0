UPDATE t
SET ${assignments}
FROM ${schema}.nn_checkpoint AS t
JOIN ${gradients} AS gradient ON gradient.layer = t.layer AND gradient.name = t.parameter + '_grad' AND gradient.i = t.i AND gradient.j = t.j
WHERE t.version = @version;
