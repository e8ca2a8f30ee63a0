-- A vector of another width counts as missing.
CREATE OR REPLACE MACRO ${schema}.nn_elements(vector, width) AS
  CASE WHEN len(vector) = width THEN vector::DOUBLE[] ELSE list_resize([NULL::DOUBLE], width) END;

CREATE OR REPLACE MACRO ${schema}.nn_encode(inputs, nn_raw) AS
  list_transform(inputs, lambda s: (
    ${ramp})::FLOAT);

-- From a row's cells to its raw numbers. Each lambda names a value, so that it is computed once.
CREATE OR REPLACE MACRO ${schema}.nn_raw_numbers(parts, numbers, texts) AS
([{as_number: numbers, as_text: texts}])
.list_transform(lambda nn_cells: list_transform(parts, lambda f: list_transform(
  [coalesce(nn_cells.as_number[f.place], ${read_text})],
  lambda x: ${raw_part})[1]))[1];

CREATE OR REPLACE MACRO ${schema}.nn_gaps(parts, statistics, nn_entries, nn_raw, nn_own_fold) AS
list_transform([list_transform(parts, lambda f:
  ${cell})], lambda nn_cell:
  list_transform(list_transform(statistics, lambda s: ${encode/lookup/row_probe.sql}), lambda nn_probe: ${encode/lookup/gap.sql}))[1];

CREATE OR REPLACE MACRO ${schema}.nn_piece_ids(parts, pieces, texts) AS
list_sort(list_distinct(flatten(list_transform(list_filter(parts, lambda f: f.kind = 'text'), lambda f:
  (${schema}.nn_text_pieces(texts[f.place]))
  .list_transform(lambda nn_piece: ${schema}.nn_probe(0, 0, ${schema}.nn_salted(f.salt, nn_piece), NULL))
  .list_transform(lambda nn_probe: ${schema}.nn_look_up(pieces, nn_probe)::FLOAT)))), 'ASC')[:8000];

-- The network's inputs, and then the ids of pieces of text. It is quick to plan, and so suits a few rows.
CREATE OR REPLACE MACRO ${schema}.nn_inputs(encoder, numbers, texts, elements) AS
([${schema}.nn_raw_numbers(encoder.parts, numbers, texts)])
  .list_transform(lambda nn_row: list_concat(nn_row, elements, ${schema}.nn_gaps(encoder.parts, encoder.statistics, encoder.entries, nn_row, 0)))
  .list_transform(lambda nn_all: list_concat(${schema}.nn_encode(encoder.inputs, nn_all), ${schema}.nn_piece_ids(encoder.parts, encoder.pieces, texts)))[1];
