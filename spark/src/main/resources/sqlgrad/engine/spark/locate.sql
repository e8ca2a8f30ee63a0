SELECT *, nn_locate(${encoder}, nn_raw) AS nn_cell
FROM (
  SELECT *, nn_fence(nn_raw_numbers(${encoder}, ${numbers}, ${texts})) AS nn_raw
  FROM (
    ${rows}
  )
)
