-- All that scoring needs, as one value. A signature says which columns the caller was written for.
CREATE OR REPLACE MACRO ${schema}.nn_scorer(name, wanted_signature) AS TABLE
WITH nn_net AS MATERIALIZED (FROM ${schema}.nn_flat_network(name, 'table'))
SELECT {network: nn_net, encoder: ${engine/duckdb/encoder.sql}} AS nn_scorer
FROM nn_net
WHERE CASE WHEN nn_net.signature <> wanted_signature
           THEN error(format('model "{}" has changed since this view was made. Make the view again', nn_net.model)) ELSE TRUE END;

-- A row's best label and its probability, or else its value, and all the outputs.
CREATE OR REPLACE MACRO ${schema}.nn_answer(scorer, numbers, texts, elements) AS
([elements])
.list_transform(lambda nn_v: CASE
  -- What a vector model's ramps would give, unless one of them would clip or fill.
  WHEN list_count(nn_v) = scorer.network.inputs AND greatest(list_max(nn_v), -list_min(nn_v)) <= 1e6 * scorer.network.input_scale
  THEN ${schema}.nn_scale(nn_v, scorer.network.input_scale)
  ELSE ${schema}.nn_inputs(scorer.encoder, numbers, texts, nn_v, 0) END)
.list_transform(lambda nn_in: ${schema}.nn_flat_output(scorer.network.layers, [nn_in]))
.list_transform(lambda nn_out: ${schema}.nn_prediction(scorer.network.loss, nn_out)[1])
.list_transform(lambda nn_p: {
  nn_label: scorer.network.labels[${schema}.nn_best(nn_p) + 1],
  nn_value: scorer.network.target_center + scorer.network.target_scale * nn_p[1]::DOUBLE,
  nn_probability: list_max(nn_p),
  nn_outputs: nn_p})[1];

CREATE OR REPLACE MACRO ${schema}.nn_predict_row(model, json) AS TABLE
WITH nn_given AS (
  SELECT json_keys(nn_json) AS nn_keys, json_extract_string(nn_json, '$.*') AS nn_texts, json_type(nn_json, '$.*') AS nn_types
  FROM (SELECT json::JSON AS nn_json)
),
nn_chosen AS MATERIALIZED (FROM ${schema}.nn_scorer(model, NULL)),
nn_read AS (
  SELECT nn_scorer, list_transform(
    (SELECT list(f ORDER BY f.first ASC) FROM ${schema}.nn_version_feature AS f
     WHERE f.version = (SELECT nn_scorer.network.version FROM nn_chosen) AND f.kind <> 'unused'),
    lambda nn_f: {is_vector: nn_f.kind = 'vector', size: nn_f.width, spelling: nn_f.spelling, place: coalesce(
      list_position(nn_keys, nn_f.column_name),
      list_position(list_transform(nn_keys, lambda nn_key: lower(nn_key)), lower(nn_f.column_name)),
      error(format('the row has no column "{}"', nn_f.column_name)))}) AS nn_given_cells, nn_texts, nn_types
  FROM nn_given, nn_chosen
),
nn_answered AS (
  SELECT ${schema}.nn_answer(nn_scorer,
    -- A JSON number has no other spelling.
    list_transform(nn_given_cells, lambda nn_c: if(nn_c.spelling = 'comma' AND nn_types[nn_c.place] = 'DOUBLE', nn_texts[nn_c.place]::DOUBLE, NULL)),
    list_transform(nn_given_cells, lambda nn_c: nn_texts[nn_c.place]),
    flatten(list_transform(list_filter(nn_given_cells, lambda nn_c: nn_c.is_vector),
                           lambda nn_c: ${schema}.nn_elements(TRY_CAST(nn_texts[nn_c.place] AS DOUBLE[]), nn_c.size)))) AS nn_a
  FROM nn_read
)
SELECT coalesce(nn_a.nn_label, nn_a.nn_value::VARCHAR) AS prediction, if(nn_a.nn_label IS NULL, NULL, nn_a.nn_probability) AS probability
FROM nn_answered;
