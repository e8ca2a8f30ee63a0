SELECT *, nn_inputs(${encoder}, ${numbers}, ${texts}, ${elements}, fold) AS nn_input
FROM (
  ${rows}
)
