SELECT *, nn_inputs(${encoder}, ${numbers}, ${texts}, ${elements}) AS nn_input
FROM (
  ${rows}
)
