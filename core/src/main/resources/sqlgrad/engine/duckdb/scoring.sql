-- All that scoring needs, as one value. A signature says which columns the caller was written for.
CREATE OR REPLACE MACRO ${schema}.nn_scorer(name, wanted_signature) AS TABLE
WITH nn_net AS MATERIALIZED (FROM ${schema}.nn_flat_network(name, 'table'))
SELECT {network: nn_net, encoder: nn_encoder} AS nn_scorer
FROM nn_net, (
  ${hashed_encoder}
)
WHERE CASE WHEN nn_net.signature <> wanted_signature
           THEN error(format('model "{}" has changed since this view was made. Make the view again', nn_net.model)) ELSE TRUE END;

-- The best label and its probability, or else the value, and all the outputs.
CREATE OR REPLACE MACRO ${schema}.nn_read_out(network, prediction) AS
list_transform([prediction], lambda nn_p: {
  nn_label: network.labels[${schema}.nn_best(nn_p) + 1],
  nn_value: network.target_center + network.target_scale * nn_p[1]::DOUBLE,
  nn_probability: list_max(nn_p),
  nn_outputs: nn_p})[1];

CREATE OR REPLACE MACRO ${schema}.nn_answer(scorer, numbers, texts, elements) AS
([${schema}.nn_inputs(scorer.encoder, numbers, texts, elements)])
  .list_transform(lambda nn_in: ${schema}.nn_flat_output(scorer.network.layers, [nn_in]))
  .list_transform(lambda nn_out: ${schema}.nn_read_out(scorer.network, ${schema}.nn_prediction(scorer.network.loss, nn_out)[1]))[1];

CREATE OR REPLACE MACRO ${schema}.nn_predict_row(model, json) AS TABLE
WITH
nn_given AS (
  SELECT json_keys(nn_json) AS nn_keys, json_extract_string(nn_json, '$.*') AS nn_texts, json_type(nn_json, '$.*') AS nn_types
  FROM (SELECT json::JSON AS nn_json)
),
nn_net AS MATERIALIZED (FROM ${schema}.nn_flat_network(model, 'table')),
nn_read AS (
  SELECT nn_texts, nn_types, list_transform(nn_features, lambda nn_f: {is_vector: nn_f.kind = 'vector', size: nn_f.width, spelling: nn_f.spelling, place: coalesce(
    list_position(nn_keys, nn_f.column_name),
    list_position(list_transform(nn_keys, lambda nn_key: lower(nn_key)), lower(nn_f.column_name)),
    error(format('the row has no column "{}"', nn_f.column_name)))}) AS nn_given_cells
  FROM nn_given, (
    SELECT list({kind: f.kind, width: f.width, spelling: f.spelling, column_name: f.column_name} ORDER BY f.first ASC) AS nn_features
    FROM ${schema}.nn_version_feature AS f WHERE f.version = ${version} AND f.kind <> 'unused')
),
nn_cells AS (
  -- A JSON number has no other spelling.
  SELECT list_transform(nn_given_cells, lambda nn_c: if(nn_c.spelling = 'comma' AND nn_types[nn_c.place] = 'DOUBLE', nn_texts[nn_c.place]::DOUBLE, NULL)) AS nn_numbers,
         list_transform(nn_given_cells, lambda nn_c: nn_texts[nn_c.place]) AS nn_strings,
         flatten(list_transform(list_filter(nn_given_cells, lambda nn_c: nn_c.is_vector),
                                lambda nn_c: ${schema}.nn_elements(TRY_CAST(nn_texts[nn_c.place] AS DOUBLE[]), nn_c.size))) AS nn_vectors
  FROM nn_read
),
-- Each step is a query of its own, since planning slows with the depth of lambdas.
nn_encoded AS (SELECT ${schema}.nn_inputs(nn_encoder, nn_numbers, nn_strings, nn_vectors) AS nn_in FROM nn_cells, (
  ${unhashed_encoder}
)),
nn_run_through AS (SELECT labels, loss, target_center, target_scale, ${schema}.nn_flat_output(layers, [nn_in]) AS nn_out FROM nn_encoded, nn_net),
nn_predicted AS (SELECT labels, target_center, target_scale, ${schema}.nn_prediction(loss, nn_out)[1] AS nn_prediction FROM nn_run_through),
nn_answered AS (SELECT ${schema}.nn_read_out(nn_predicted, nn_prediction) AS nn_a FROM nn_predicted)
SELECT coalesce(nn_a.nn_label, nn_a.nn_value::VARCHAR) AS prediction, if(nn_a.nn_label IS NULL, NULL, nn_a.nn_probability) AS probability
FROM nn_answered;
