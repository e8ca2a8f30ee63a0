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
