SELECT *, nn_encode(${inputs}.ramps, nn_raw) AS nn_input
FROM (
  SELECT *,
    ${raw} AS nn_raw
  FROM (
    ${rows}
  )
)
