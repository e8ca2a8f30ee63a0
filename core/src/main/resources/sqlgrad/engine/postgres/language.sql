-- Token 0 is the start of a text, 1 its end, and 2 any token outside the vocabulary.
CREATE OR REPLACE FUNCTION nn_token_ids(labels text[], tokens text[]) RETURNS real[] IMMUTABLE PARALLEL SAFE
RETURN ARRAY(SELECT (coalesce(array_position(labels, word), 3) - 1)::real FROM unnest(tokens) AS word);

-- Where the window begins in which a position is predicted: the first token that it holds, with the
-- start token as 0. A transformer's windows go on by half of their length.
CREATE OR REPLACE FUNCTION nn_window_start(bottom nn_sized_layer, pos integer) RETURNS integer
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
  stride integer := (bottom.inputs + 1) / 2;
BEGIN
  RETURN CASE WHEN nn_takes_sequences(bottom) THEN greatest(0, pos - bottom.inputs + stride - 1) / stride * stride
              ELSE pos - bottom.inputs END;
END $$;

-- The ids from one token up to another, which is left out.
CREATE OR REPLACE FUNCTION nn_window(ids real[], start integer, stop integer) RETURNS nn_vector IMMUTABLE PARALLEL SAFE
RETURN (array_fill(0::real, ARRAY[greatest(0, 1 - start)]) || ids[start:stop - 1])::nn_vector;

-- The window in which the token after some ids is predicted.
CREATE OR REPLACE FUNCTION nn_prompt(bottom nn_sized_layer, ids real[]) RETURNS nn_matrix IMMUTABLE PARALLEL SAFE
RETURN ARRAY[nn_window(ids, nn_window_start(bottom, cardinality(ids) + 1), cardinality(ids) + 1)];

CREATE OR REPLACE FUNCTION nn_tokenize(model text, text text) RETURNS TABLE (pos integer, token text)
LANGUAGE sql STABLE PARALLEL SAFE ROWS 30 ${pinned} AS $$
  SELECT pos::integer, token
  FROM unnest(nn_tokens($2, (nn_published(model, 'language')).tokenizer)) WITH ORDINALITY AS t (token, pos)
$$;

CREATE OR REPLACE FUNCTION nn_next_token(model text, prompt text)
RETURNS TABLE (token_id integer, token text, logit real, p real)
LANGUAGE plpgsql STABLE PARALLEL SAFE ${settings} AS $$
DECLARE
  v nn_version := nn_published(model, 'language');
  layers nn_sized_layer[] := nn_layers(v.version);
  labels text[] := nn_labels(v.version);
  output nn_matrix := nn_output(layers, nn_weights(v.version),
                                nn_prompt(layers[1], nn_token_ids(labels, nn_tokens(prompt, v.tokenizer))), TRUE);
BEGIN
  RETURN QUERY SELECT generate_series(0, cardinality(labels) - 1), unnest(labels),
                      unnest(output[1]::real[]), unnest((nn_prediction(v.loss, output))[1]::real[]);
END $$;

CREATE OR REPLACE FUNCTION nn_detokenize(tokens text[]) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE ${pinned} AS $$ SELECT nn_text(tokens, 'sql') $$;

CREATE OR REPLACE FUNCTION nn_detokenize(model text, tokens text[]) RETURNS text
LANGUAGE sql STABLE PARALLEL SAFE ${pinned}
AS $$ SELECT nn_text(tokens, (nn_published(model, 'language')).tokenizer) $$;

-- Every position of a text, and its end, a transformer's window or a block of other windows at a time.
CREATE OR REPLACE FUNCTION nn_score_tokens(model text, tokens text[])
RETURNS TABLE (pos integer, token text, known boolean, log_p real, expected text)
LANGUAGE plpgsql STABLE PARALLEL SAFE ROWS 30 ${settings} AS $$
DECLARE
  v nn_version := nn_published(model, 'language');
  layers nn_sized_layer[] := nn_layers(v.version);
  tensors nn_matrix[] := nn_weights(v.version);
  labels text[] := nn_labels(v.version);
  ids real[] := nn_token_ids(labels, tokens) || 1::real;
  low integer := 1;
  high integer;
  outputs nn_matrix;
BEGIN
  WHILE low <= cardinality(ids) LOOP
    IF nn_takes_sequences(layers[1]) THEN
      high := least(cardinality(ids), nn_window_start(layers[1], low) + layers[1].inputs);
      outputs := nn_output(layers, tensors, ARRAY[nn_window(ids, nn_window_start(layers[1], low), high)]);
      outputs := outputs[cardinality(outputs) - (high - low):];
    ELSE
      high := least(cardinality(ids), low + 255);
      outputs := nn_output(layers, tensors, ARRAY(SELECT nn_window(ids, p - layers[1].inputs, p) FROM generate_series(low, high) AS p));
    END IF;
    RETURN QUERY
    SELECT p, coalesce(tokens[p], '</s>'), ids[p] <> 2, -(loss::real[])[1], labels[nn_best(logits::real[]) + 1]
    FROM (SELECT generate_series(low, high) AS p, unnest(outputs) AS logits,
                 unnest(nn_losses(v.loss, outputs, ARRAY(SELECT nn_fill(unnest(ids[low:high]), 1)))) AS loss) AS scored;
    low := high + 1;
  END LOOP;
END $$;

CREATE OR REPLACE FUNCTION nn_score(model text, text text)
RETURNS TABLE (pos integer, token text, p real, log_p real, surprisal real, known boolean, expected text)
LANGUAGE sql STABLE PARALLEL SAFE ROWS 30 ${pinned} AS $$
  SELECT pos, token, CASE WHEN log_p > -100 THEN exp(log_p) ELSE 0 END::real, log_p, (-log_p / ln(2::float8))::real, known, expected
  FROM nn_score_tokens(model, nn_tokens($2, (nn_published(model, 'language')).tokenizer))
$$;

-- Position 0 is the start token. Each token's weights are those of the window that predicts the next.
CREATE OR REPLACE FUNCTION nn_attention(model text, text text)
RETURNS TABLE (layer integer, head integer, pos integer, token text, attended_pos integer, attended_token text, weight real)
LANGUAGE plpgsql STABLE PARALLEL SAFE ${settings} AS $$
DECLARE
  v nn_version := nn_published(model, 'language');
  layers nn_sized_layer[] := nn_layers(v.version);
  tensors nn_matrix[] := nn_weights(v.version);
  tokens text[] := nn_tokens($2, v.tokenizer);
  ids real[] := nn_token_ids(nn_labels(v.version), tokens);
  low integer := 0;
  start integer;
  length integer;
  used integer;
  input nn_matrix;
  flow nn_matrix;
BEGIN
  PERFORM nn_require(nn_takes_sequences(layers[1]), format('model "%s" is not a transformer', model));
  WHILE low <= cardinality(ids) LOOP
    start := nn_window_start(layers[1], low + 1);
    length := least(cardinality(ids) + 1 - start, layers[1].inputs);
    input := ARRAY[nn_window(ids, start, start + length)];
    flow := input;
    used := 0;
    FOR k IN 1 .. cardinality(layers) - 2 LOOP
      RETURN QUERY
      SELECT layers[k].layer, i / length + 1, start + i % length, coalesce(tokens[start + i % length], '<s>'),
             start + j, coalesce(tokens[start + j], '<s>'), value
      FROM nn_cells(nn_attend(layers[k], flow, tensors, used, input), NULL)
      WHERE start + i % length >= low AND j <= i % length;
      flow := (nn_forward(layers[k], flow, tensors, used, input))[1];
      used := used + cardinality(nn_parameter_names(layers[k].kind));
    END LOOP;
    low := start + length;
  END LOOP;
END $$;
