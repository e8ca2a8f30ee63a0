SELECT name, value FROM (
  ${train/input_kind.sql}
) AS facts
CROSS JOIN LATERAL (VALUES
  -- Rare tokens and categories get few gradients, which Adam makes up for at some cost.
  ('optimizer', CASE WHEN input_kind = 'table' THEN 'averaged_adam' WHEN ${encoding} = 'sequence' THEN 'light_adam' WHEN ${complete} = TRUE THEN 'centred_adam'
                     WHEN input_kind = 'wide' AND ${task} = 'classify' AND ${distributed} = FALSE THEN 'momentum' ELSE 'adam' END),
  -- A distributed step is slow to start, so its batches are few and large.
  ('batch', CAST(CAST(CASE
    WHEN ${distributed} = TRUE
      THEN power(2, floor(1e-9 + ln(${schema}.nn_clamp(floor(0.5 + 16 * sqrt(${examples})), 32, ${schema}.nn_clamp(${examples} / 8e0, 32, 262144))) / ln(2e0)))
    WHEN ${encoding} = 'sequence' THEN 16
    WHEN input_kind = 'table' THEN ${schema}.nn_clamp(floor(${examples} / 24e0), 32, 256)
    WHEN ${examples} < 2000 THEN 32
    WHEN ${examples} < 10000 THEN 64
    WHEN input_kind = 'text' THEN 256
    ELSE 128 END AS INTEGER) AS VARCHAR))
) AS defaults (name, value)
