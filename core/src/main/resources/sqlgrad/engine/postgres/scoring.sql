-- All that scoring needs of a model's published version. A signature says which columns the caller was written for.
CREATE OR REPLACE FUNCTION nn_scorer(
  name text, signature bigint, OUT version integer, OUT loss text, OUT center float8, OUT scale float8, OUT input_scale float8,
  OUT inputs integer, OUT bagged integer, OUT labels text[], OUT kinds text[], OUT tensor_counts integer[], OUT matrices nn_matrix[], OUT vectors nn_vector[]
) LANGUAGE plpgsql STABLE PARALLEL SAFE ${settings} AS $$
DECLARE
  v nn_version := nn_published(name, 'table');
  layers nn_sized_layer[] := nn_layers(v.version);
BEGIN
  IF v.signature <> signature THEN
    RAISE 'model "%" has changed since this view was made. Make the view again', name;
  END IF;
  SELECT v.version, v.loss, v.target_center, v.target_scale, v.input_scale, layers[1].inputs, nn_labels(v.version), nn_tensors(v.version, 'value', FALSE, 1)
  INTO version, loss, center, scale, input_scale, inputs, labels, matrices;
  SELECT array_agg(kind), array_agg(cardinality(nn_parameter_names(kind))) INTO kinds, tensor_counts FROM unnest(layers) WHERE layer > 0;
  bagged := CASE layers[1].layer WHEN 0 THEN layers[1].units END;
  -- A bias is stored as a column.
  FOR k IN 1 .. cardinality(matrices) LOOP
    vectors[k] := CASE nn_length((matrices[k])[1]) WHEN 1 THEN (nn_transpose(matrices[k]))[1] END;
  END LOOP;
END $$;

-- What the layer of pieces gives for one example. It reads only the rows that it needs.
CREATE OR REPLACE FUNCTION nn_stored_bag(wanted integer, encoded float8[], numbers integer, width integer) RETURNS nn_vector
LANGUAGE plpgsql STABLE PARALLEL SAFE ${settings} AS $$
DECLARE
  named nn_matrix := ARRAY(SELECT elements::nn_vector FROM nn_version_tensor
                           WHERE version = wanted AND slot = 'value' AND layer = 0 AND parameter = 'embedding' AND i = ANY (encoded[numbers + 1:]::integer[]));
BEGIN
  RETURN (nn_bag(named, ARRAY[nn_pack(encoded[:numbers] || ARRAY(SELECT generate_series(0, cardinality(named) - 1)::float8))], width - numbers, width))[1];
END $$;

-- A row's best label and its probability, or else its value, and all the outputs. The planner inlines it, so
-- the subqueries that read the model run once for a whole scan.
DO $install$ BEGIN PERFORM nn_define($home$
CREATE OR REPLACE FUNCTION nn_answer(model text, signature bigint, numbers float8[], texts varchar[], elements float8[])
RETURNS TABLE (nn_label text, nn_value float8, nn_probability float8, nn_outputs float8[]) LANGUAGE sql STABLE ROWS 1 AS $$
  WITH RECURSIVE nn_net AS MATERIALIZED (SELECT * FROM ${schema}.nn_scorer($1, $2)),
  ${engine/postgres/encoder.sql},
  flow (k, tensor_offset, input) AS (
    SELECT 1, 0, coalesce(
      CASE WHEN (SELECT input_scale FROM nn_net) > 0
           THEN ${schema}.nn_whole_input($5, (SELECT inputs FROM nn_net), (SELECT input_scale FROM nn_net)) END,
      (SELECT CASE WHEN (SELECT bagged FROM nn_net) IS NULL THEN ${schema}.nn_pack(encoded)
                   ELSE ${schema}.nn_stored_bag((SELECT version FROM nn_net), encoded, (SELECT inputs FROM nn_net), (SELECT bagged FROM nn_net)) END
       FROM (SELECT
         ${engine/postgres/row_inputs.sql} AS encoded OFFSET 0) AS inputs))
    UNION ALL
    SELECT k + 1, tensor_offset + (SELECT tensor_counts FROM nn_net)[k], ${schema}.nn_pack(CASE (SELECT kinds FROM nn_net)[k]
      ${forward}
    END)
    FROM flow WHERE k <= (SELECT cardinality(kinds) FROM nn_net)
  )
  SELECT (SELECT labels FROM nn_net)[best], (SELECT center FROM nn_net) + (SELECT scale FROM nn_net) * outputs[1], outputs[best], outputs
  FROM (
    SELECT outputs, ${schema}.nn_best(outputs) + 1 AS best
    FROM (
      SELECT CASE (SELECT loss FROM nn_net)
        ${prediction}
      END AS outputs
      FROM (SELECT input AS output FROM flow WHERE k > (SELECT cardinality(kinds) FROM nn_net)) AS last_layer
      LIMIT 1
    ) AS predicted
    OFFSET 0
  ) AS ranked
$$
$home$); END $install$;

CREATE OR REPLACE FUNCTION nn_predict_row(model text, "json" jsonb) RETURNS TABLE (prediction text, probability real)
LANGUAGE plpgsql STABLE ROWS 1 ${settings} AS $$
DECLARE
  v nn_version := nn_published(model, 'table');
  f nn_version_feature;
  key text;
  texts varchar[] := '{}';
  elements float8[] := '{}';
BEGIN
  PERFORM nn_require(jsonb_typeof($2) = 'object', 'the row must be a JSON object');
  FOR f IN SELECT * FROM nn_version_feature WHERE version = v.version AND kind <> 'unused' ORDER BY first LOOP
    key := f.column_name;
    IF NOT $2 ? key THEN
      key := (SELECT min(other) FROM jsonb_object_keys($2) AS other WHERE lower(other) = lower(f.column_name));
      PERFORM nn_require(key IS NOT NULL, format('the row has no column "%s"', f.column_name));
    END IF;
    IF f.kind = 'vector' THEN
      elements := elements || nn_elements(nn_parse_vector(translate($2 ->> key, '"', '')), f.width);
    ELSE
      -- With an exponent, no spelling takes a JSON number's point for a mark between thousands.
      texts := array_append(texts, (($2 ->> key) || CASE WHEN f.spelling = 'comma' AND jsonb_typeof($2 -> key) = 'number' THEN 'e0' ELSE '' END)::varchar);
    END IF;
  END LOOP;
  RETURN QUERY SELECT coalesce(nn_label, nn_value::text), CASE WHEN nn_label IS NOT NULL THEN nn_probability END::real
  FROM nn_answer(v.model, NULL, NULL, texts, elements);
END $$;

CREATE OR REPLACE FUNCTION nn_predict_row(model text, "json" text) RETURNS TABLE (prediction text, probability real)
LANGUAGE sql STABLE ROWS 1 ${pinned} AS 'SELECT * FROM nn_predict_row(model, $2::jsonb)';

CREATE OR REPLACE FUNCTION nn_predict_row(model text, "json" json) RETURNS TABLE (prediction text, probability real)
LANGUAGE sql STABLE ROWS 1 ${pinned} AS 'SELECT * FROM nn_predict_row(model, $2::jsonb)';
