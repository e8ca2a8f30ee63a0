-- The functions that take one row as JSON, which may be of the type text, json or jsonb.
CREATE OR REPLACE FUNCTION nn_json_cells(wanted integer, given jsonb, OUT texts varchar[], OUT elements float8[], OUT names text[], OUT keys text[])
LANGUAGE plpgsql STABLE AS $$
DECLARE
  f record;
  key text;
BEGIN
  IF jsonb_typeof(given) IS DISTINCT FROM 'object' THEN
    RAISE 'the row must be a JSON object';
  END IF;
  texts := '{}';
  elements := '{}';
  FOR f IN SELECT column_name, kind, width, spelling FROM nn_version_feature WHERE version = wanted AND kind <> 'unused' ORDER BY first LOOP
    key := f.column_name;
    IF NOT given ? key THEN
      key := (SELECT min(other) FROM jsonb_object_keys(given) AS other WHERE lower(other) = lower(f.column_name));
      PERFORM nn_require(key IS NOT NULL, format('the row has no column "%s"', f.column_name));
    END IF;
    names := names || f.column_name::text;
    keys := keys || key;
    IF f.kind = 'vector' THEN
      elements := elements || nn_elements(nn_parse_vector(translate(given ->> key, '"', '')), f.width);
    ELSE
      -- With an exponent, no spelling takes a JSON number's point for a mark between thousands.
      texts := array_append(texts, ((given ->> key) || CASE WHEN f.spelling = 'comma' AND jsonb_typeof(given -> key) = 'number' THEN 'e0' ELSE '' END)::varchar);
    END IF;
  END LOOP;
  IF names IS NULL THEN
    RAISE 'model "%" has not been trained, so it knows no columns. nn_trace takes a vector.', (SELECT model FROM nn_version WHERE version = wanted);
  END IF;
END $$;

CREATE OR REPLACE FUNCTION nn_predict_row(model text, "json" jsonb) RETURNS TABLE (prediction text, probability real)
LANGUAGE plpgsql STABLE ROWS 1 ${settings} AS $$
DECLARE
  cells record := nn_json_cells((nn_published(model, 'table')).version, $2);
BEGIN
  RETURN QUERY SELECT coalesce(nn_label, nn_value::text), CASE WHEN nn_label IS NOT NULL THEN nn_probability END::real
  FROM nn_answer(model, NULL, NULL, cells.texts, cells.elements);
END $$;

CREATE OR REPLACE FUNCTION nn_predict_row(model text, "json" text) RETURNS TABLE (prediction text, probability real)
LANGUAGE sql STABLE ROWS 1 ${pinned} AS 'SELECT * FROM nn_predict_row(model, $2::jsonb)';

CREATE OR REPLACE FUNCTION nn_predict_row(model text, "json" json) RETURNS TABLE (prediction text, probability real)
LANGUAGE sql STABLE ROWS 1 ${pinned} AS 'SELECT * FROM nn_predict_row(model, $2::jsonb)';

CREATE OR REPLACE FUNCTION nn_predict_classes(model text, "json" anycompatible) RETURNS TABLE (label text, probability real)
LANGUAGE plpgsql STABLE ROWS 10 ${settings} AS $$
DECLARE
  wanted integer := (nn_published(model, 'classify')).version;
  cells record := nn_json_cells(wanted, $2::text::jsonb);
BEGIN
  RETURN QUERY SELECT unnest(nn_labels(wanted)), unnest(nn_pack(nn_outputs)::real[]) FROM nn_answer(model, NULL, NULL, cells.texts, cells.elements);
END $$;

CREATE OR REPLACE FUNCTION nn_predict_interval(model text, "json" anycompatible) RETURNS TABLE (prediction float8, prediction_low float8, prediction_high float8)
LANGUAGE plpgsql STABLE ROWS 1 ${settings} AS $$
DECLARE
  cells record := nn_json_cells((nn_published(model, 'interval')).version, $2::text::jsonb);
BEGIN
  RETURN QUERY SELECT nn_value, nn_low, nn_high FROM nn_answer(model, NULL, NULL, cells.texts, cells.elements);
END $$;

CREATE OR REPLACE FUNCTION nn_anomaly_row(model text, "json" anycompatible) RETURNS TABLE (anomaly_score float8, unusual boolean)
LANGUAGE plpgsql STABLE ROWS 1 ${settings} AS $$
DECLARE
  cells record := nn_json_cells((nn_published(model, 'anomaly')).version, $2::text::jsonb);
BEGIN
  RETURN QUERY SELECT nn_value, nn_value > nn_threshold FROM nn_answer(model, NULL, NULL, cells.texts, cells.elements);
END $$;

CREATE OR REPLACE FUNCTION nn_embed_row(model text, "json" anycompatible) RETURNS real[] LANGUAGE plpgsql STABLE ${settings} AS $$
DECLARE
  cells record := nn_json_cells((nn_published(model, 'embed')).version, $2::text::jsonb);
BEGIN
  RETURN (SELECT nn_pack(nn_logits)::real[] FROM nn_answer(model, NULL, NULL, cells.texts, cells.elements, TRUE));
END $$;

-- A row as the network reads it.
CREATE OR REPLACE FUNCTION nn_row_input(wanted integer, given jsonb) RETURNS nn_matrix LANGUAGE plpgsql STABLE ${settings} AS $$
DECLARE
  cells record := nn_json_cells(wanted, given);
BEGIN
  RETURN (
    SELECT ARRAY[
      ${engine/postgres/row_inputs.sql}]
    FROM nn_encoder(wanted, FALSE) AS nn_encoder, ${engine/postgres/raw_numbers.sql} AS nn_raw);
END $$;
