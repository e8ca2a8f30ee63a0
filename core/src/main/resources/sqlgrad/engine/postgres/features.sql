CREATE OR REPLACE FUNCTION nn_number(string text) RETURNS float8 IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN lower(btrim(string)) IN ('true', 'yes') THEN 1
            WHEN lower(btrim(string)) IN ('false', 'no') THEN 0
            WHEN nn_matches(string, '^' || ${number} || '$') THEN string::float8
            WHEN nn_matches(string, '^-?[$][0-9][0-9,]{0,30}[.][0-9]{2}$') THEN translate(string, '$,', '')::float8 END;

-- Seconds since 1970. A time with no zone is in UTC.
CREATE OR REPLACE FUNCTION nn_epoch(string text) RETURNS float8 LANGUAGE plpgsql STABLE SET timezone = 'UTC' AS $$
BEGIN
  RETURN CASE WHEN string ~ '^[0-9]{4}-' THEN extract(epoch FROM string::timestamptz) END;
EXCEPTION WHEN data_exception THEN
  RETURN NULL;
END $$;

CREATE OR REPLACE FUNCTION nn_calendar(seconds float8) RETURNS float8[] LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
  RETURN CASE WHEN abs(seconds) < 1e14 THEN ARRAY[
    ${calendar}]
  ELSE array_fill(NULL::float8, ARRAY[4]) END;
END $$;

CREATE OR REPLACE FUNCTION nn_category(string text, categories text[]) RETURNS float8 IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN string <> '' THEN coalesce(array_position(categories, string COLLATE "C"), 0) END;

-- A vector of another width counts as missing.
CREATE OR REPLACE FUNCTION nn_elements(vector anyarray, width integer) RETURNS float8[]
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
  RETURN CASE WHEN cardinality(vector) = width THEN ARRAY(SELECT unnest(vector)::float8)
              ELSE array_fill(NULL::float8, ARRAY[width]) END;
END $$;

-- What a vector model's ramps would give, at a fifth of their cost; NULL if any would clip or fill.
CREATE OR REPLACE FUNCTION nn_encode_whole(vector anyarray, width integer, scale float8) RETURNS float8[]
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE ${pinned} AS $$
BEGIN
  IF cardinality(vector) = width AND 1e6 * scale >= ALL (vector) AND -1e6 * scale <= ALL (vector) THEN
    RETURN nn_scale(vector, scale)::real[];
  END IF;
  RETURN NULL;
END $$;

CREATE OR REPLACE FUNCTION nn_encode_row(wanted integer, columns jsonb) RETURNS float8[]
LANGUAGE plpgsql STABLE COST 10000 AS $$
DECLARE
  f nn_version_feature;
  key text;
  string text;
  nn_numbers float8[] := '{}';
BEGIN
  PERFORM nn_require(jsonb_typeof(columns) = 'object', 'the row must be a JSON object');
  FOR f IN SELECT * FROM nn_version_feature WHERE version = wanted AND kind <> 'unused' ORDER BY first LOOP
    key := f.column_name;
    IF NOT columns ? key THEN
      key := (SELECT min(other) FROM jsonb_object_keys(columns) AS other WHERE lower(other) = lower(f.column_name));
      PERFORM nn_require(key IS NOT NULL, format('the row has no column "%s"', f.column_name));
    END IF;
    string := columns ->> key;
    nn_numbers := nn_numbers || CASE f.kind
      WHEN 'number' THEN ARRAY[nn_number(string)]
      WHEN 'category' THEN ARRAY[nn_category(string, f.categories)]
      WHEN 'moment' THEN nn_calendar(nn_epoch(string))
      ELSE nn_elements(nn_parse_vector(CASE WHEN f.kind = 'vector' THEN translate(string, '"', '') END), f.width) END;
  END LOOP;
  RETURN ARRAY(SELECT
    ${ramp}
    FROM nn_version_input AS s WHERE version = wanted ORDER BY j);
END $$;

-- A version's prediction for one encoded row. Without pgvector, views call this.
CREATE OR REPLACE FUNCTION nn_run_row(wanted integer, input float8[]) RETURNS real[]
LANGUAGE plpgsql STABLE PARALLEL SAFE COST 100000 ${settings} AS $$
BEGIN
  RETURN (nn_prediction((SELECT loss FROM nn_version WHERE version = wanted),
                        nn_output(nn_layers(wanted), nn_tensors(wanted, 'value', FALSE), ARRAY[nn_pack(input)])))[1]::real[];
END $$;

CREATE OR REPLACE FUNCTION nn_predict_row(model text, "json" jsonb) RETURNS TABLE (prediction text, probability real)
LANGUAGE plpgsql STABLE ROWS 1 ${settings} AS $$
DECLARE
  v nn_version := nn_published(model, 'table');
  p real[] := nn_run_row(v.version, nn_encode_row(v.version, $2));
BEGIN
  IF v.task = 'regress' THEN
    RETURN QUERY SELECT (v.target_center + v.target_scale * p[1])::text, NULL::real;
  ELSE
    RETURN QUERY SELECT (nn_labels(v.version))[nn_best(p) + 1], p[nn_best(p) + 1];
  END IF;
END $$;

CREATE OR REPLACE FUNCTION nn_predict_row(model text, "json" text) RETURNS TABLE (prediction text, probability real)
LANGUAGE sql STABLE ROWS 1 ${pinned} AS 'SELECT * FROM nn_predict_row(model, $2::jsonb)';

CREATE OR REPLACE FUNCTION nn_predict_row(model text, "json" json) RETURNS TABLE (prediction text, probability real)
LANGUAGE sql STABLE ROWS 1 ${pinned} AS 'SELECT * FROM nn_predict_row(model, $2::jsonb)';

-- Integrated gradients for a query's (nn_row, nn_input): each input's share in the step from a
-- typical row to this one.
CREATE OR REPLACE FUNCTION nn_attribute(wanted integer, query text)
RETURNS TABLE (nn_row bigint, nn_output real[], nn_shares real[]) LANGUAGE plpgsql ${settings} AS $$
DECLARE
  v nn_version := (SELECT nn_version FROM nn_version WHERE version = wanted);
  layers nn_version_layer[] := nn_layers(wanted);
  tensors nn_matrix[] := nn_tensors(wanted, 'value', FALSE);
  typical nn_matrix := ARRAY[nn_pack(ARRAY(SELECT i.typical FROM nn_version_input AS i WHERE version = wanted ORDER BY j))];
  encoded float8[];
  input nn_matrix;
  pass record;
BEGIN
  FOR nn_row, encoded IN EXECUTE query LOOP
    input := ARRAY[nn_pack(encoded)];
    nn_output := (nn_prediction(v.loss, nn_output(layers, tensors, input)))[1];
    pass := nn_backpropagate(layers, tensors, 'explain_' || v.loss, nn_path(input, typical),
                             array_fill(nn_fill(nn_best(nn_output), 1), ARRAY[${path_steps}]), FALSE);
    nn_shares := (nn_shares(input, typical, pass.activation_gradients[1]))[1];
    RETURN NEXT;
  END LOOP;
END $$;

CREATE OR REPLACE FUNCTION nn_path(input nn_matrix, typical nn_matrix) RETURNS nn_matrix LANGUAGE plpgsql IMMUTABLE AS $$
${path}
$$;

CREATE OR REPLACE FUNCTION nn_shares(input nn_matrix, typical nn_matrix, input_grad nn_matrix) RETURNS nn_matrix
LANGUAGE plpgsql IMMUTABLE AS $$
${shares}
$$;
