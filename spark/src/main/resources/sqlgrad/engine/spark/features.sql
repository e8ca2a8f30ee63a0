-- A vector of another width counts as missing.
MACRO nn_elements(vector, width) AS
  CASE WHEN array_size(vector) = width THEN CAST(vector AS ARRAY<DOUBLE>) ELSE array_repeat(double(NULL), width) END;

-- From a row's cells to its raw numbers. Each lambda names a value, so that it is computed once.
MACRO nn_raw_numbers(encoder, numbers, texts) AS
transform(array(named_struct('as_number', numbers, 'as_text', texts)), nn_cells ->
  transform(encoder.parts, f -> transform(
    array(coalesce(get(nn_cells.as_number, f.place - 1), ${read_text})),
    x -> ${raw_part})[0]))[0];

MACRO nn_locate(encoder, nn_raw) AS transform(encoder.parts, f ->
  ${cell});

-- The network's inputs: those of single values, of vectors and of statistics, and then the ids of pieces of text.
MACRO nn_inputs(encoder, numbers, texts, elements, nn_own_fold) AS
transform(array(nn_raw_numbers(encoder, numbers, texts) || elements), nn_raw ->
  transform(encoder.ramps, s -> float(
    ${ramp}))
  || if(array_size(encoder.statistics) > 0, transform(array(nn_locate(encoder, nn_raw)), nn_cell -> transform(encoder.statistics, s ->
       transform(zip_with(array(${encode/lookup/row_probe.sql}), array(encoder.entries), (nn_probe, nn_entries) ->
         ${encode/lookup/gap.sql}), nn_gap -> float(
         ${statistic_ramp}))[0]))[0], array())
  || if(encoder.pieces IS NULL, array(), slice(array_sort(array_distinct(array_compact(flatten(
       transform(filter(encoder.parts, f -> f.kind = 'text'), f -> transform(nn_text_pieces(get(texts, f.place - 1)), nn_piece ->
         float(nn_look_up(encoder.pieces, nn_probe(0, 0, nn_salted(f.salt, nn_piece), NULL))))))))), 1, 8000)))[0];
