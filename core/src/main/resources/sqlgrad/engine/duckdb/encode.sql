SELECT * EXCLUDE (nn_encoder), ${schema}.nn_inputs(nn_encoder, ${numbers}, ${texts}, ${elements}, fold) AS nn_input
FROM (
  ${rows}
), (SELECT ${engine/duckdb/encoder.sql} AS nn_encoder)
