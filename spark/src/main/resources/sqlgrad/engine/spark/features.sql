MACRO nn_number(text) AS
  CASE WHEN lower(trim(text)) IN ('true', 'yes') THEN 1e0
       WHEN lower(trim(text)) IN ('false', 'no') THEN 0e0
       WHEN regexp_like(text, '^' || ${number} || '\z') THEN try_cast(text AS DOUBLE) END;

MACRO nn_numeral(text) AS regexp_replace(
  CASE WHEN regexp_like(text, 'E(-4|[7-9]|1[0-5])$') THEN string(CAST(text AS DECIMAL(38, 21))) ELSE text END,
  '(\.[0-9]*[1-9])0+$|\.0+$', '\1', 'g');

-- Seconds since 1970. A time with no zone is in UTC. Spark would read a bare year or time too.
MACRO nn_epoch(text) AS
  CASE WHEN regexp_like(text, '^ *\d+-\d+-\d') THEN unix_micros(try_cast(text AS TIMESTAMP)) / 1e6 END;

MACRO nn_category(text, categories) AS
  CASE WHEN text <> '' THEN double(coalesce(array_position(categories, text), 0)) END;

-- A vector of another width counts as missing.
MACRO nn_elements(vector, width) AS
  CASE WHEN array_size(vector) = width THEN CAST(vector AS ARRAY<DOUBLE>) ELSE array_repeat(double(NULL), width) END;

-- From a row's cells to its raw numbers, and from those to the network's inputs. Each lambda names a
-- value, so that it is computed once.
MACRO nn_inputs(encoder, numbers, texts, elements) AS
transform(
  transform(array(named_struct('as_number', numbers, 'as_text', texts, 'of_vectors', elements)), nn_cells ->
    transform(encoder.parts, f -> transform(
      array(coalesce(get(nn_cells.as_number, f.place - 1), ${read_text})),
      x -> ${raw_part})[0]) || nn_cells.of_vectors),
  nn_numbers -> transform(encoder.ramps, s -> float(
    ${ramp})))[0];
