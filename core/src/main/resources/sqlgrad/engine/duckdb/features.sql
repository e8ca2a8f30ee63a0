-- A vector of another width counts as missing.
CREATE OR REPLACE MACRO ${schema}.nn_elements(vector, width) AS
  CASE WHEN len(vector) = width THEN vector::DOUBLE[] ELSE list_resize([NULL::DOUBLE], width) END;

CREATE OR REPLACE MACRO ${schema}.nn_encode(inputs, nn_numbers) AS
  list_transform(inputs, lambda s: (
    ${ramp})::FLOAT);

-- From a row's cells to its raw numbers, and from those to the network's inputs. Each lambda names a
-- value, so that it is computed once.
CREATE OR REPLACE MACRO ${schema}.nn_inputs(encoder, numbers, texts, elements) AS
([{as_number: numbers, as_text: texts}])
.list_transform(lambda nn_cells: list_transform(encoder.parts, lambda f: list_transform(
  [coalesce(nn_cells.as_number[f.place], ${read_text})],
  lambda x: ${raw_part})[1]))
.list_transform(lambda nn_raw: flatten(list_transform(nn_raw, lambda nn_x, nn_k: CASE
  WHEN encoder.one_hot[nn_k] THEN list_transform(encoder.ramps[nn_k], lambda s: coalesce((nn_x = s.start)::FLOAT, s.blank::FLOAT))
  ELSE list_transform(encoder.ramps[nn_k], lambda s: (
    ${encode/ramp.sql})::FLOAT) END)))
.list_transform(lambda nn_singles: CASE WHEN len(encoder.element_ramps) = 0 THEN nn_singles
  ELSE nn_singles || list_transform([elements], lambda nn_all: ${schema}.nn_encode(encoder.element_ramps, nn_all))[1] END)[1];
