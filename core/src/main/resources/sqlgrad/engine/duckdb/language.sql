-- Token 0 is the start of a text, 1 its end, and 2 any token outside the vocabulary.
CREATE OR REPLACE MACRO ${schema}.nn_token_ids(labels, tokens) AS
  list_transform(tokens, lambda nn_word: coalesce(list_position(labels, nn_word::VARCHAR COLLATE "C") - 1, 2));

-- Where the window begins in which a position is predicted: the first token that it holds, with the
-- start token as 0. A transformer's windows go on by half of their length.
CREATE OR REPLACE MACRO ${schema}.nn_window_start(context, sequences, pos) AS
  if(sequences, greatest(0, pos - context + (context + 1) // 2 - 1) // ((context + 1) // 2) * ((context + 1) // 2), pos - context);

-- The ids from one token up to another, which is left out, as the network reads them.
CREATE OR REPLACE MACRO ${schema}.nn_window(ids, start, stop) AS
  [list_transform(range(start, stop), lambda nn_q: if(nn_q < 1, 0, ids[nn_q])::FLOAT)];

-- The window in which the token after some ids is predicted.
CREATE OR REPLACE MACRO ${schema}.nn_prompt(ids, context, sequences) AS
  ${schema}.nn_window(ids, ${schema}.nn_window_start(context, sequences, len(ids) + 1), len(ids) + 1);

CREATE OR REPLACE MACRO ${schema}.nn_tokenize(model, text) AS TABLE
  SELECT generate_subscripts(nn_tokens, 1)::INTEGER AS pos, unnest(nn_tokens) AS token
  FROM (
    SELECT ${schema}.nn_tokens(nn_text, tokenizer) AS nn_tokens
    FROM (SELECT text::VARCHAR AS nn_text),
         ${schema}.nn_published(model, 'language')
  );

CREATE OR REPLACE MACRO ${schema}.nn_next_token(model, prompt) AS TABLE
  WITH
    nn_read AS (
      SELECT *, ${schema}.nn_token_ids(labels, ${schema}.nn_tokens(nn_text, tokenizer)) AS nn_ids
      FROM (SELECT prompt::VARCHAR AS nn_text), ${schema}.nn_network(model, 'language')
    ),
    nn_placed AS (SELECT *, ${schema}.nn_prompt(nn_ids, inputs, sequences) AS nn_in FROM nn_read),
    nn_run_through AS (SELECT labels, loss, ${schema}.nn_output(layers, nn_in, TRUE) AS nn_out FROM nn_placed)
  SELECT (generate_subscripts(labels, 1) - 1)::INTEGER AS token_id, unnest(labels) AS token,
         unnest(nn_out[1]) AS logit, unnest(${schema}.nn_prediction(loss, nn_out)[1]) AS p
  FROM nn_run_through;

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
