CREATE OR REPLACE MACRO ${schema}.nn_number(text) AS
  CASE WHEN lower(trim(text)) IN ('true', 'yes') THEN 1e0
       WHEN lower(trim(text)) IN ('false', 'no') THEN 0e0
       WHEN regexp_full_match(text, ${number}) THEN TRY_CAST(text AS DOUBLE) END;

-- Seconds since 1970. A time with no zone is in UTC.
CREATE OR REPLACE MACRO ${schema}.nn_epoch(text) AS
  epoch(CASE WHEN regexp_matches(text, ${zoned}) THEN timezone('UTC', TRY_CAST(text AS TIMESTAMPTZ))
             ELSE TRY_CAST(text AS TIMESTAMP) END);

CREATE OR REPLACE MACRO ${schema}.nn_calendar(seconds) AS
  CASE WHEN abs(seconds) < 1e14 THEN [
    ${calendar}]
  ELSE list_resize([NULL::DOUBLE], 4) END;

CREATE OR REPLACE MACRO ${schema}.nn_category(text, categories) AS
  CASE WHEN text <> '' THEN coalesce(list_position(categories, text::VARCHAR COLLATE "C"), 0)::DOUBLE END;

-- A vector of another width counts as missing.
CREATE OR REPLACE MACRO ${schema}.nn_elements(vector, width) AS
  CASE WHEN len(vector) = width THEN vector::DOUBLE[] ELSE list_resize([NULL::DOUBLE], width) END;

CREATE OR REPLACE MACRO ${schema}.nn_encode(inputs, nn_numbers) AS
  list_transform(inputs, lambda s: (
    ${ramp})::FLOAT);

CREATE OR REPLACE MACRO ${schema}.nn_raw_feature(f, text) AS
  CASE f.kind WHEN 'number' THEN [${schema}.nn_number(text)]
              WHEN 'category' THEN [${schema}.nn_category(text, f.categories)]
              WHEN 'moment' THEN ${schema}.nn_calendar(${schema}.nn_epoch(text))
              ELSE ${schema}.nn_elements(TRY_CAST(text AS DOUBLE[]), f.width) END;

CREATE OR REPLACE MACRO ${schema}.nn_predict_row(model, json) AS TABLE
  WITH
    nn_given AS (
      SELECT json_keys(nn_json) AS nn_keys, json_extract_string(nn_json, '$.*') AS nn_texts FROM (SELECT json::JSON AS nn_json)
    ),
    nn_net AS MATERIALIZED (FROM ${schema}.nn_flat_network(model, 'table')),
    nn_read AS (
      SELECT nn_net.*, flatten(list_transform(
               (SELECT list(f ORDER BY f.first ASC) FROM ${schema}.nn_version_feature AS f SEMI JOIN nn_net USING (version) WHERE f.kind <> 'unused'),
               lambda nn_f: ${schema}.nn_raw_feature(nn_f, nn_texts[coalesce(
                 list_position(nn_keys, nn_f.column_name),
                 list_position(list_transform(nn_keys, lambda nn_key: lower(nn_key)), lower(nn_f.column_name)),
                 error(format('the row has no column "{}"', nn_f.column_name)))]))) AS nn_raw,
             (SELECT list(i ORDER BY i.j ASC) FROM ${schema}.nn_version_input AS i SEMI JOIN nn_net USING (version)) AS nn_inputs
      FROM nn_given, nn_net
    ),
    nn_encoded AS (SELECT *, [${schema}.nn_encode(nn_inputs, nn_raw)] AS nn_in FROM nn_read),
    nn_run_through AS (SELECT *, ${schema}.nn_flat_output(layers, nn_in) AS nn_out FROM nn_encoded),
    nn_predicted AS (SELECT *, ${schema}.nn_prediction(loss, nn_out)[1] AS nn_p FROM nn_run_through)
  SELECT if(task = 'regress', (target_center + target_scale * nn_p[1])::VARCHAR, labels[${schema}.nn_best(nn_p) + 1]) AS prediction,
         if(task = 'regress', NULL, list_max(nn_p)) AS probability
  FROM nn_predicted;
