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
    ${schema}.nn_tokens(text, network.tokenizer)[-network.layers[1].inputs:]));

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
    SELECT ${schema}.nn_tokens(nn_text, tokenizer) AS nn_tokens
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

CREATE OR REPLACE MACRO ${schema}.nn_detokenize
  (tokens) AS ${schema}.nn_text(tokens::VARCHAR[], 'sql'),
  (model, tokens) AS (
    SELECT ${schema}.nn_text(nn_tokens, tokenizer)
    FROM (SELECT tokens::VARCHAR[] AS nn_tokens), ${schema}.nn_published(model, 'language'));

CREATE OR REPLACE MACRO ${schema}.nn_score(model, text) AS TABLE
  WITH
    nn_given AS (SELECT text::VARCHAR AS nn_text),
    nn_net AS MATERIALIZED (FROM ${schema}.nn_network(model, 'language'))
  SELECT pos, token, exp(log_p)::FLOAT AS p, log_p, (-log_p / ln(2))::FLOAT AS surprisal, known, expected
  FROM (
    ${score_tokens}
  );

CREATE OR REPLACE MACRO ${schema}.nn_embeddings(name) AS TABLE
  SELECT id, label AS token, freq, elements
  FROM ${schema}.nn_published(name, 'language')
  JOIN ${schema}.nn_version_label USING (version)
  JOIN ${schema}.nn_version_tensor USING (version)
  WHERE slot = 'value' AND parameter = 'embedding' AND i = id;

-- Ranks tokens by their cosine with a weighted sum of some tokens' vectors.
CREATE OR REPLACE MACRO ${schema}.nn_nearest(name, words, signs, min_freq) AS TABLE
  WITH
    nn_given AS (SELECT unnest(words::VARCHAR[]) AS nn_word, unnest(signs) AS nn_sign, generate_subscripts(signs, 1) AS nn_place),
    nn_floor AS (SELECT coalesce(min_freq, 1) AS nn_fewest),
    nn_all AS MATERIALIZED (FROM ${schema}.nn_embeddings(name)),
    nn_chosen AS MATERIALIZED (
      SELECT coalesce(arg_max(id, token = nn_word), error(format('"{}" is not in the vocabulary', coalesce(any_value(nn_word), 'NULL')))) AS nn_id,
             any_value(nn_sign) AS nn_weight
      FROM nn_given LEFT JOIN nn_all ON token IN (nn_word, lower(nn_word))
      GROUP BY nn_place
    ),
    nn_aim AS (
      SELECT list(x::FLOAT ORDER BY j) AS nn_direction
      FROM (SELECT j, sum(nn_weight * x) AS x
            FROM (SELECT nn_weight, generate_subscripts(elements, 1) AS j, unnest(elements) AS x FROM nn_chosen JOIN nn_all ON id = nn_id)
            GROUP BY j)
    )
  SELECT token, freq, list_cosine_similarity(elements, nn_direction) AS cosine
  FROM nn_all ANTI JOIN nn_chosen ON id = nn_id, nn_aim, nn_floor
  WHERE id > 2 AND freq >= nn_fewest
  ORDER BY cosine DESC, id;

CREATE OR REPLACE MACRO ${schema}.nn_neighbors(model, token, min_freq := 1) AS TABLE
  WITH nn_args AS (SELECT model AS nn_m, token::VARCHAR AS nn_a, min_freq AS nn_f)
  SELECT n.* FROM nn_args, ${schema}.nn_nearest(nn_m, [nn_a], [1], nn_f) AS n ORDER BY n.cosine DESC, n.token;

CREATE OR REPLACE MACRO ${schema}.nn_analogy(model, a, b, c, min_freq := 1) AS TABLE
  WITH nn_args AS (SELECT model AS nn_m, [a::VARCHAR, b::VARCHAR, c::VARCHAR] AS nn_abc, min_freq AS nn_f)
  SELECT n.* FROM nn_args, ${schema}.nn_nearest(nn_m, nn_abc, [-1, 1, 1], nn_f) AS n ORDER BY n.cosine DESC, n.token;
