-- The functions that take one row as JSON. Each step is a query of its own, since planning slows with the depth of lambdas.
CREATE OR REPLACE MACRO ${schema}.nn_encoded_row(model, json, task, wanted := TRUE) AS TABLE
WITH
nn_given AS (
  SELECT json_keys(nn_json) AS nn_keys, json_extract_string(nn_json, '$.*') AS nn_texts, json_type(nn_json, '$.*') AS nn_types
  FROM (SELECT json::JSON AS nn_json WHERE wanted)
),
nn_net AS MATERIALIZED (FROM ${schema}.nn_flat_network(model, task)),
nn_read AS (
  SELECT nn_texts, nn_types, nn_features, list_transform(nn_features, lambda nn_f: {is_vector: nn_f.kind = 'vector', size: nn_f.width, spelling: nn_f.spelling, place: coalesce(
    list_position(nn_keys, nn_f.column_name),
    list_position(list_transform(nn_keys, lambda nn_key: lower(nn_key)), lower(nn_f.column_name)),
    error(format('the row has no column "{}"', nn_f.column_name)))}) AS nn_given_cells
  FROM nn_given, (
    SELECT list({kind: f.kind, width: f.width, spelling: f.spelling, column_name: f.column_name} ORDER BY f.first ASC) AS nn_features
    FROM ${schema}.nn_version_feature AS f WHERE f.version = ${version} AND f.kind <> 'unused')
  WHERE if(nn_features IS NULL AND nn_keys IS NOT NULL, error('the model has not been trained, so it knows no columns. nn_trace takes a vector'), TRUE)
),
nn_cells AS (
  -- A JSON number has no other spelling.
  SELECT list_transform(nn_given_cells, lambda nn_c: if(nn_c.spelling = 'comma' AND nn_types[nn_c.place] = 'DOUBLE', nn_texts[nn_c.place]::DOUBLE, NULL)) AS nn_numbers,
         list_transform(nn_given_cells, lambda nn_c: nn_texts[nn_c.place]) AS nn_strings,
         flatten(list_transform(list_filter(nn_given_cells, lambda nn_c: nn_c.is_vector),
                                lambda nn_c: ${schema}.nn_elements(TRY_CAST(nn_texts[nn_c.place] AS DOUBLE[]), nn_c.size))) AS nn_vectors,
         list_transform(nn_features, lambda nn_f: nn_f.column_name) AS nn_columns
  FROM nn_read
)
SELECT nn_net, nn_columns, nn_numbers, nn_strings, nn_vectors, ${schema}.nn_inputs(nn_encoder, nn_numbers, nn_strings, nn_vectors) AS nn_input
FROM nn_cells, nn_net, (
  ${unhashed_encoder}
);

CREATE OR REPLACE MACRO ${schema}.nn_answer_row(model, json, task) AS TABLE
SELECT nn_net, unnest(${schema}.nn_read_out(nn_net, nn_prediction))
FROM (
  SELECT nn_net, ${schema}.nn_prediction(nn_net.loss, nn_out)[1] AS nn_prediction
  FROM (SELECT nn_net, ${schema}.nn_flat_output(nn_net.layers, [nn_input]) AS nn_out FROM ${schema}.nn_encoded_row(model, json, task))
);

CREATE OR REPLACE MACRO ${schema}.nn_predict_row(model, json) AS TABLE
SELECT coalesce(nn_label, nn_value::VARCHAR) AS prediction, if(nn_label IS NULL, NULL, nn_probability) AS probability
FROM ${schema}.nn_answer_row(model, json, 'table');

CREATE OR REPLACE MACRO ${schema}.nn_predict_classes(model, json) AS TABLE
SELECT unnest(nn_net.labels) AS label, unnest(nn_outputs) AS probability FROM ${schema}.nn_answer_row(model, json, 'classify');

CREATE OR REPLACE MACRO ${schema}.nn_predict_interval(model, json) AS TABLE
SELECT nn_value AS prediction, nn_low AS prediction_low, nn_high AS prediction_high
FROM (
  SELECT nn_value,
    ${score/bounds.sql}
  FROM ${schema}.nn_answer_row(model, json, 'interval')
);

CREATE OR REPLACE MACRO ${schema}.nn_anomaly_row(model, json) AS TABLE
SELECT nn_value AS anomaly_score, nn_value > nn_net.threshold AS unusual FROM ${schema}.nn_answer_row(model, json, 'anomaly');

CREATE OR REPLACE MACRO ${schema}.nn_embed_row(model, json) AS (
  SELECT ${schema}.nn_flat_output(nn_net.layers[:-2], [nn_input])[1] FROM ${schema}.nn_encoded_row(model, json, 'embed'));

CREATE OR REPLACE MACRO ${schema}.nn_explain_row(model, json) AS TABLE
WITH nn_explained AS MATERIALIZED (SELECT 1 AS nn_row, * FROM ${schema}.nn_encoded_row(model, json, 'table'))
${explained};
