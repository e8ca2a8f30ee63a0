-- The inputs of single values, of vectors and of statistics, and then the ids of pieces of text.
CASE WHEN ${e_slot} IS NOT NULL THEN ${schema}.nn_compiled_inputs(${e_slot}, ${e_stamp}, ${numbers}, ${texts}, ${fold}) ELSE ${schema}.nn_pack(
  ${schema}.nn_ramps(
    ${e_knots}, ${e_run_raws}, ${e_run_starts}, ${e_run_ends}, ${e_loose}, ${e_raws}, ${e_starts}, ${e_stops}, ${e_lows}, ${e_highs}, ${e_blanks},
    nn_raw || ${elements}::float8[] || CASE WHEN ${e_statistics} IS NOT NULL THEN ${schema}.nn_gaps(${e_entries}, ${schema}.nn_probes(
      ${e_statistics}, ${e_key_raws}, ${e_other_raws}, ${e_salts}, nn_raw, ${schema}.nn_locate(${e_kinds}, ${e_knots}, nn_raw), ${fold})) END)
  || CASE WHEN ${e_pieces} IS NOT NULL THEN ${schema}.nn_piece_ids(${e_pieces}, ${e_features}, ${texts}) END) END
