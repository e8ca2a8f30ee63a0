CREATE OR REPLACE FUNCTION nn_vector_input(v nn_version, inputs integer, vector float8[]) RETURNS nn_matrix
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
  IF cardinality(vector) IS DISTINCT FROM inputs THEN
    RAISE 'model "%" takes a vector of % numbers, not %', v.model, inputs, coalesce(cardinality(vector)::text, 'NULL');
  ELSIF nn_magnitude(vector, 1e300) = 'NaN' THEN
    RAISE 'the input for model "%" holds a NULL, NaN or infinite value', v.model;
  END IF;
  RETURN ARRAY[nn_scale(vector, coalesce(v.input_scale, 1))];
END $$;

-- Reads a vector that is written as PostgreSQL, pgvector or JSON would write it.
CREATE OR REPLACE FUNCTION nn_parse_vector(input text) RETURNS float8[]
IMMUTABLE PARALLEL SAFE RETURN translate(input, '[]', '{}')::float8[];

CREATE OR REPLACE FUNCTION nn_predict(model text, input float8[]) RETURNS TABLE (label text, probability real)
LANGUAGE plpgsql STABLE PARALLEL SAFE ROWS 10 ${settings} AS $$
DECLARE
  v nn_version := nn_published(model, 'classify');
  layers nn_version_layer[] := nn_layers(v.version);
  output nn_matrix := nn_output(layers, nn_tensors(v.version, 'value', FALSE), nn_vector_input(v, layers[1].inputs, input));
BEGIN
  RETURN QUERY SELECT unnest(nn_labels(v.version)), unnest((nn_prediction(v.loss, output))[1]::real[]);
END $$;

CREATE OR REPLACE FUNCTION nn_predict(model text, input text) RETURNS TABLE (label text, probability real)
LANGUAGE sql STABLE PARALLEL SAFE ROWS 10 SET search_path FROM CURRENT
AS 'SELECT * FROM nn_predict(model, nn_parse_vector(input))';
