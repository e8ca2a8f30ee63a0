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

CREATE OR REPLACE MACRO ${schema}.nn_locate(parts, nn_raw) AS list_transform(parts, lambda f:
  ${cell});

CREATE OR REPLACE MACRO ${schema}.nn_statistics(parts, statistics, nn_entries, nn_raw, nn_own_fold) AS
list_transform([${schema}.nn_locate(parts, nn_raw)], lambda nn_cell: list_transform(statistics, lambda s:
  ([${encode/lookup/row_probe.sql}])
  .list_transform(lambda nn_probe: ${encode/lookup/gap.sql})
  .list_transform(lambda nn_gap: (
    ${statistic_ramp})::FLOAT)[1]))[1];

CREATE OR REPLACE MACRO ${schema}.nn_piece_ids(parts, pieces, texts) AS
list_sort(list_distinct(flatten(list_transform(list_filter(parts, lambda f: f.kind = 'text'), lambda f:
  (${schema}.nn_text_pieces(texts[f.place]))
  .list_transform(lambda nn_piece: ${schema}.nn_probe(0, 0, ${schema}.nn_salted(f.salt, nn_piece), NULL))
  .list_transform(lambda nn_probe: ${schema}.nn_look_up(pieces, nn_probe)::FLOAT)))), 'ASC')[:8000];

-- The network's inputs: those of single values, of vectors and of statistics, and then the ids of pieces of text.
CREATE OR REPLACE MACRO ${schema}.nn_inputs(encoder, numbers, texts, elements, fold) AS
list_transform([${schema}.nn_raw_numbers(encoder.parts, numbers, texts)], lambda nn_row: list_concat(
  flatten(list_transform(nn_row, lambda nn_x, nn_k: CASE
    WHEN encoder.one_hot[nn_k] THEN list_transform(encoder.ramps[nn_k], lambda s: (CASE WHEN nn_x = s.start THEN s.high WHEN nn_x IS NULL THEN s.blank ELSE s.low END)::FLOAT)
    ELSE list_transform(encoder.ramps[nn_k], lambda s: (
      ${encode/ramp.sql})::FLOAT) END)),
  CASE WHEN len(encoder.element_ramps) > 0 THEN list_transform([elements], lambda nn_all: ${schema}.nn_encode(encoder.element_ramps, nn_all))[1] END,
  CASE WHEN len(encoder.statistics) > 0 THEN ${schema}.nn_statistics(encoder.parts, encoder.statistics, encoder.entries, nn_row, fold) END,
  CASE WHEN encoder.reads_text THEN ${schema}.nn_piece_ids(encoder.parts, encoder.pieces, texts) END))[1];
