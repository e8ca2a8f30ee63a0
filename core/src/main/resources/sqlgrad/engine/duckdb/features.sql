CREATE OR REPLACE MACRO ${schema}.nn_number(text) AS
  CASE WHEN lower(trim(text)) IN ('true', 'yes') THEN 1e0
       WHEN lower(trim(text)) IN ('false', 'no') THEN 0e0
       WHEN regexp_full_match(text, ${number}) THEN TRY_CAST(text AS DOUBLE) END;

-- Seconds since 1970. A time with no zone is in UTC.
CREATE OR REPLACE MACRO ${schema}.nn_epoch(text) AS
  epoch(CASE WHEN regexp_matches(text, ':[0-9]{2}(?:\.[0-9]+)? ?(?:Z|[-+][0-9:]{2,5})$') THEN timezone('UTC', TRY_CAST(text AS TIMESTAMPTZ))
             ELSE TRY_CAST(text AS TIMESTAMP) END);

CREATE OR REPLACE MACRO ${schema}.nn_category(text, categories) AS
  CASE WHEN text <> '' THEN coalesce(list_position(categories, text::VARCHAR COLLATE "C"), 0)::DOUBLE END;

-- A vector of another width counts as missing.
CREATE OR REPLACE MACRO ${schema}.nn_elements(vector, width) AS
  CASE WHEN len(vector) = width THEN vector::DOUBLE[] ELSE list_resize([NULL::DOUBLE], width) END;

CREATE OR REPLACE MACRO ${schema}.nn_encode(inputs, nn_numbers) AS
  list_transform(inputs, lambda s: (
    ${ramp})::FLOAT);

-- From a row's cells to its raw numbers, and from those to the network's inputs. Each lambda names a
-- value, so that it is computed once.
CREATE OR REPLACE MACRO ${schema}.nn_inputs(encoder, numbers, texts, elements) AS
([{as_number: numbers, as_text: texts, of_vectors: elements}])
.list_transform(lambda nn_cells: list_transform(encoder.parts, lambda f: list_transform(
  [coalesce(nn_cells.as_number[f.place], ${read_text})],
  lambda x: ${raw_part})[1]) || nn_cells.of_vectors)
.list_transform(lambda nn_raw: ${schema}.nn_encode(encoder.ramps, nn_raw))[1];
