-- A vector as the network reads it: checked, scaled, and the only row of a matrix.
CREATE OR REPLACE MACRO ${schema}.nn_vector_input(network, vector) AS
  CASE WHEN len(vector) IS DISTINCT FROM network.layers[1].inputs
       THEN error(format('model "{}" takes a vector of {} numbers, not {}',
                         network.model, network.layers[1].inputs, coalesce(len(vector)::VARCHAR, 'NULL')))
       WHEN isnan(${schema}.nn_magnitude(vector, 0))
       THEN error(format('the input for model "{}" holds a NULL, NaN or infinite value', network.model))
       ELSE [${schema}.nn_scale(vector, network.input_scale)] END;

-- Token 0 is the start of a text, 1 its end, and 2 any token outside the vocabulary.
CREATE OR REPLACE MACRO ${schema}.nn_token_ids(network, tokens) AS
  list_transform(tokens, lambda nn_word: coalesce(list_position(network.labels, nn_word) - 1, 2));

-- The last few ids as the network reads them.
CREATE OR REPLACE MACRO ${schema}.nn_window(network, ids) AS
  [(list_resize([0], network.layers[1].inputs, 0) || ids)[-network.layers[1].inputs:]::FLOAT[]];

CREATE OR REPLACE MACRO ${schema}.nn_text_input(network, text) AS
  ${schema}.nn_window(network, ${schema}.nn_token_ids(network,
    ${schema}.nn_sql_tokens(text, network.keep_literals)[-network.layers[1].inputs:]));

CREATE OR REPLACE MACRO ${schema}.nn_predict(model, input) AS TABLE
  SELECT unnest(labels) AS label, unnest(${schema}.nn_prediction(loss, nn_out)[1]) AS probability
  FROM (
    SELECT labels, loss, ${schema}.nn_output(layers, ${schema}.nn_vector_input(nn_net, nn_in)) AS nn_out
    FROM (SELECT input::DOUBLE[] AS nn_in),
         ${schema}.nn_network(model, 'classify') AS nn_net
  );

CREATE OR REPLACE MACRO ${schema}.nn_tokenize(model, text) AS TABLE
  SELECT generate_subscripts(nn_tokens, 1)::INTEGER AS pos, unnest(nn_tokens) AS token
  FROM (
    SELECT ${schema}.nn_sql_tokens(nn_text, keep_literals) AS nn_tokens
    FROM (SELECT text::VARCHAR AS nn_text),
         ${schema}.nn_published(model, 'language')
  );

CREATE OR REPLACE MACRO ${schema}.nn_next_token(model, prompt) AS TABLE
  SELECT (generate_subscripts(labels, 1) - 1)::INTEGER AS token_id, unnest(labels) AS token,
         unnest(nn_out[1]) AS logit, unnest(${schema}.nn_prediction(loss, nn_out)[1]) AS p
  FROM (
    SELECT labels, loss, ${schema}.nn_output(layers, ${schema}.nn_text_input(nn_net, nn_text)) AS nn_out
    FROM (SELECT prompt::VARCHAR AS nn_text),
         ${schema}.nn_network(model, 'language') AS nn_net
  );
