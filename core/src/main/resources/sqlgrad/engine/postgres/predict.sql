-- A vector as the network reads it: checked, scaled and clipped as by its inputs' ramps.
CREATE OR REPLACE FUNCTION nn_vector_input(v nn_version, inputs integer, vector float8[]) RETURNS nn_matrix
LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
DECLARE
  scale float8 := v.input_scale;
  largest float8 := CASE v.weights_from WHEN 'onnx' THEN 17592186044416 ELSE 1048576 END;
  magnitude float8;
BEGIN
  IF scale IS NULL THEN
    SELECT min(stop / nullif(high, 0)) INTO scale FROM nn_version_input JOIN nn_version_feature USING (version, feature)
    WHERE version = v.version HAVING count(DISTINCT feature) = 1 AND min(kind) = 'vector';
  END IF;
  magnitude := nn_magnitude(vector, largest * scale);
  IF scale IS NULL THEN
    RAISE 'model "%" does not read one vector; use nn_predict_row', v.model;
  ELSIF cardinality(vector) <> inputs THEN
    RAISE 'model "%" takes a vector of % numbers, not %', v.model, inputs, cardinality(vector);
  ELSIF magnitude = 'NaN' THEN
    RAISE 'the input for model "%" holds a NULL, NaN or infinite value', v.model;
  ELSIF magnitude > largest * scale THEN
    vector := ARRAY(SELECT greatest(-largest * scale, least(x, largest * scale)) FROM unnest(vector) AS x);
  END IF;
  RETURN ARRAY[nn_scale(vector, scale)];
END $$;

-- Reads a vector that is written as PostgreSQL, pgvector or JSON would write it.
CREATE OR REPLACE FUNCTION nn_parse_vector(input text) RETURNS float8[]
IMMUTABLE PARALLEL SAFE RETURN translate(input, '[]', '{}')::float8[];

CREATE OR REPLACE FUNCTION nn_predict(model text, input float8[]) RETURNS TABLE (label text, probability real)
LANGUAGE plpgsql STABLE PARALLEL SAFE ROWS 10 ${settings} AS $$
DECLARE
  v nn_version := nn_published(model, 'classify');
BEGIN
  RETURN QUERY SELECT unnest(labels), unnest(nn_pack(prediction)::real[])
  FROM nn_scorer(model, NULL), nn_run_one(version, inputs, bagged, slot, stamp, kinds, tensor_counts, heights, weights, biases, loss, NULL, NULL, (nn_vector_input(v, inputs, input))[1])
  WHERE input IS NOT NULL;
END $$;

CREATE OR REPLACE FUNCTION nn_predict(model text, input text) RETURNS TABLE (label text, probability real)
LANGUAGE sql STABLE PARALLEL SAFE ROWS 10 ${pinned}
AS 'SELECT * FROM nn_predict(model, nn_parse_vector(input))';

CREATE OR REPLACE FUNCTION nn_embed(model text, input float8[]) RETURNS real[] LANGUAGE plpgsql STABLE PARALLEL SAFE ${settings} AS $$
DECLARE
  v nn_version := nn_published(model, 'embed');
BEGIN
  RETURN (
    SELECT nn_pack(output)::real[]
    FROM nn_scorer(model, NULL, TRUE), nn_run_one(version, inputs, bagged, slot, stamp, kinds, tensor_counts, heights, weights, biases, loss, NULL, NULL, (nn_vector_input(v, inputs, input))[1])
    WHERE input IS NOT NULL);
END $$;

CREATE OR REPLACE FUNCTION nn_embed(model text, input text) RETURNS real[]
LANGUAGE sql STABLE PARALLEL SAFE ${pinned} AS 'SELECT nn_embed(model, nn_parse_vector(input))';
