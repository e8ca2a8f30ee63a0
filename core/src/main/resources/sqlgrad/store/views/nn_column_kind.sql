SELECT kind ${binary} AS kind, place, native_type, fit, parts FROM (VALUES
  ${encoders}
) AS kinds (kind, place, native_type, fit, parts)
