CREATE OR REPLACE FUNCTION nn_vector_input(v nn_version, inputs integer, vector float8[]) RETURNS nn_matrix
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
  IF cardinality(vector) IS DISTINCT FROM inputs THEN
    RAISE 'model "%" takes a vector of % numbers, not %', v.model, inputs, coalesce(cardinality(vector)::text, 'NULL');
  ELSIF nn_magnitude(vector, 1e300) = 'NaN' THEN
    RAISE 'the input for model "%" holds a NULL, NaN or infinite value', v.model;
  END IF;
  RETURN ARRAY[nn_scale(vector, coalesce(v.input_scale, 1))];
END $$;

-- The last few tokens as ids. Token 0 is the start of a text, and 2 any token outside the vocabulary.
CREATE OR REPLACE FUNCTION nn_window(labels text[], context integer, tokens text[]) RETURNS nn_matrix
IMMUTABLE PARALLEL SAFE RETURN ARRAY[ARRAY(
  SELECT CASE WHEN pos < 1 THEN 0 ELSE coalesce(array_position(labels, tokens[pos]) - 1, 2) END::real
  FROM generate_series(cardinality(tokens) - context + 1, cardinality(tokens)) AS pos)::nn_vector];

-- Reads a vector that is written as PostgreSQL, pgvector or JSON would write it.
CREATE OR REPLACE FUNCTION nn_parse_vector(input text) RETURNS float8[]
IMMUTABLE PARALLEL SAFE RETURN translate(input, '[]', '{}')::float8[];

CREATE OR REPLACE FUNCTION nn_predict(model text, input float8[]) RETURNS TABLE (label text, probability real)
LANGUAGE plpgsql STABLE PARALLEL SAFE ROWS 10 ${settings} AS $$
DECLARE
  v nn_version := nn_published(model, 'classify');
  layers nn_version_layer[] := nn_layers(v.version);
  output nn_matrix := nn_output(layers, nn_tensors(v.version, 'value', FALSE), nn_vector_input(v, layers[1].inputs, input));
BEGIN
  RETURN QUERY SELECT unnest(nn_labels(v.version)), unnest((nn_prediction(v.loss, output))[1]::real[]);
END $$;

CREATE OR REPLACE FUNCTION nn_predict(model text, input text) RETURNS TABLE (label text, probability real)
LANGUAGE sql STABLE PARALLEL SAFE ROWS 10 SET search_path FROM CURRENT
AS 'SELECT * FROM nn_predict(model, nn_parse_vector(input))';

CREATE OR REPLACE FUNCTION nn_tokenize(model text, text text) RETURNS TABLE (pos integer, token text)
LANGUAGE sql STABLE PARALLEL SAFE ROWS 30 SET search_path FROM CURRENT AS $$
  SELECT pos::integer, token
  FROM unnest(nn_tokens($2, (nn_published(model, 'language')).tokenizer)) WITH ORDINALITY AS t (token, pos)
$$;

CREATE OR REPLACE FUNCTION nn_next_token(model text, prompt text)
RETURNS TABLE (token_id integer, token text, logit real, p real)
LANGUAGE plpgsql STABLE PARALLEL SAFE ${settings} AS $$
DECLARE
  v nn_version := nn_published(model, 'language');
  layers nn_version_layer[] := nn_layers(v.version);
  labels text[] := nn_labels(v.version);
  output nn_matrix := nn_output(layers, nn_tensors(v.version, 'value', FALSE),
                                nn_window(labels, layers[1].inputs, nn_tokens(prompt, v.tokenizer)));
BEGIN
  RETURN QUERY SELECT generate_series(0, cardinality(labels) - 1), unnest(labels),
                      unnest(output[1]::real[]), unnest((nn_prediction(v.loss, output))[1]::real[]);
END $$;

-- The largest logit after adding Gumbel noise is a sample from their softmax. The start and unknown
-- tokens are never drawn. If nothing is allowed, the text ends.
CREATE OR REPLACE FUNCTION nn_generate(
  model text, prompt text DEFAULT '', max_tokens integer DEFAULT 100, temperature float8 DEFAULT 1,
  top_k integer DEFAULT 0, samples integer DEFAULT 1, seed bigint DEFAULT 1
) RETURNS TABLE (sample_no integer, generated text, tokens integer)
LANGUAGE plpgsql STABLE PARALLEL SAFE ROWS 1 ${settings} AS $$
DECLARE
  v nn_version := nn_published(model, 'language');
  layers nn_version_layer[] := nn_layers(v.version);
  tensors nn_matrix[] := nn_tensors(v.version, 'value', FALSE);
  labels text[] := nn_labels(v.version);
  start text[] := nn_tokens(prompt, v.tokenizer);
  so_far text[];
  logits real[];
  allowed text[];
  drawn integer;
BEGIN
  IF (temperature BETWEEN 0 AND 1000) IS NOT TRUE THEN
    RAISE 'temperature must be from 0 to 1000';
  ELSIF (max_tokens BETWEEN 0 AND 10000) IS NOT TRUE THEN
    RAISE 'max_tokens must be from 0 to 10000';
  ELSIF (samples BETWEEN 1 AND 10000) IS NOT TRUE THEN
    RAISE 'samples must be from 1 to 10000';
  ELSIF top_k < 0 THEN
    RAISE 'top_k must be 0, for all tokens, or more';
  END IF;
  FOR sample IN 1 .. samples LOOP
    so_far := start;
    FOR pos IN 1 .. max_tokens LOOP
      logits := (nn_output(layers, tensors, nn_window(labels, layers[1].inputs, so_far)))[1];
      allowed := (SELECT array_agg(token::text) FROM nn_follow AS f
                  WHERE f.model = v.model AND after_token = coalesce(so_far[cardinality(so_far)], '<s>'));
      SELECT id INTO drawn
      FROM (SELECT id, logits[id + 1] AS logit FROM generate_series(1, cardinality(logits) - 1) AS id
            WHERE id <> 2 AND (allowed IS NULL OR labels[id + 1] = ANY (allowed))
            ORDER BY logit DESC, id
            LIMIT CASE WHEN temperature = 0 THEN 1 ELSE nullif(top_k, 0) END) AS likeliest
      ORDER BY logit - temperature * ln(-ln(nn_random(coalesce(seed, 1), 'sample:' || sample || ':' || pos || ':' || id))) DESC
      LIMIT 1;
      EXIT WHEN coalesce(drawn, 1) = 1;
      so_far := so_far || labels[drawn + 1];
    END LOOP;
    RETURN QUERY SELECT sample, nn_text(so_far, v.tokenizer), cardinality(so_far) - cardinality(start);
  END LOOP;
END $$;

CREATE OR REPLACE FUNCTION nn_detokenize(tokens text[]) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE SET search_path FROM CURRENT AS $$ SELECT nn_text(tokens, 'sql') $$;

CREATE OR REPLACE FUNCTION nn_detokenize(model text, tokens text[]) RETURNS text
LANGUAGE sql STABLE PARALLEL SAFE SET search_path FROM CURRENT
AS $$ SELECT nn_text(tokens, (nn_published(model, 'language')).tokenizer) $$;

-- Every position of a text, and its end, a block at a time.
CREATE OR REPLACE FUNCTION nn_score_tokens(model text, tokens text[])
RETURNS TABLE (pos integer, token text, known boolean, log_p real, expected text)
LANGUAGE plpgsql STABLE PARALLEL SAFE ROWS 30 ${settings} AS $$
DECLARE
  v nn_version := nn_published(model, 'language');
  layers nn_version_layer[] := nn_layers(v.version);
  tensors nn_matrix[] := nn_tensors(v.version, 'value', FALSE);
  labels text[] := nn_labels(v.version);
  context integer := layers[1].inputs;
  ids real[] := array_fill(0::real, ARRAY[context])
    || ARRAY(SELECT (coalesce(array_position(labels, word), 3) - 1)::real FROM unnest(tokens) AS word) || 1::real;
  places integer[];
  outputs nn_matrix;
BEGIN
  FOR start IN 1 .. cardinality(ids) - context BY 256 LOOP
    places := ARRAY(SELECT generate_series(start, least(start + 255, cardinality(ids) - context)));
    outputs := nn_output(layers, tensors, ARRAY(
      SELECT ARRAY(SELECT ids[q] FROM generate_series(p, p + context - 1) AS q)::nn_vector FROM unnest(places) AS p));
    RETURN QUERY
    SELECT p, coalesce(tokens[p], '</s>'), ids[p + context] <> 2, -(loss::real[])[1], labels[nn_best(logits::real[]) + 1]
    FROM (SELECT unnest(places) AS p, unnest(outputs) AS logits,
                 unnest(nn_losses(v.loss, outputs, ARRAY(SELECT nn_fill(ids[p + context], 1) FROM unnest(places) AS p))) AS loss) AS scored;
  END LOOP;
END $$;

CREATE OR REPLACE FUNCTION nn_score(model text, text text)
RETURNS TABLE (pos integer, token text, p real, log_p real, surprisal real, known boolean, expected text)
LANGUAGE sql STABLE PARALLEL SAFE ROWS 30 SET search_path FROM CURRENT AS $$
  SELECT pos, token, CASE WHEN log_p > -100 THEN exp(log_p) ELSE 0 END::real, log_p, (-log_p / ln(2::float8))::real, known, expected
  FROM nn_score_tokens(model, nn_tokens($2, (nn_published(model, 'language')).tokenizer))
$$;

-- Ranks tokens by their cosine with a weighted sum of some tokens' vectors.
CREATE OR REPLACE FUNCTION nn_nearest(model text, words text[], signs integer[], min_freq bigint)
RETURNS TABLE (token text, freq bigint, cosine real) LANGUAGE plpgsql STABLE PARALLEL SAFE ${settings} AS $$
DECLARE
  v nn_version := nn_published(model, 'language');
  labels text[] := nn_labels(v.version);
  vectors nn_matrix := (nn_tensors(v.version, 'value', FALSE))[1];
  aim nn_vector := nn_fill(0, nn_length(vectors[1]));
  chosen integer[];
BEGIN
  FOR k IN 1 .. cardinality(words) LOOP
    chosen[k] := coalesce(array_position(labels, words[k]), array_position(labels, lower(words[k])));
    IF chosen[k] IS NULL THEN
      RAISE '"%" is not in the vocabulary', coalesce(words[k], 'NULL');
    END IF;
    aim := CASE WHEN signs[k] > 0 THEN nn_plus(aim, vectors[chosen[k]]) ELSE nn_minus(aim, vectors[chosen[k]]) END;
  END LOOP;
  RETURN QUERY
  SELECT label::text, l.freq,
         (nn_dot(vectors[id + 1], aim) / nullif(sqrt(nn_dot(vectors[id + 1], vectors[id + 1]) * nn_dot(aim, aim)), 0))::real
  FROM nn_version_label AS l
  WHERE version = v.version AND id > 2 AND id + 1 <> ALL (chosen) AND l.freq >= coalesce(min_freq, 1)
  ORDER BY 3 DESC NULLS LAST, id;
END $$;

CREATE OR REPLACE FUNCTION nn_neighbors(model text, token text, min_freq bigint DEFAULT 1)
RETURNS TABLE (token text, freq bigint, cosine real) LANGUAGE sql STABLE PARALLEL SAFE SET search_path FROM CURRENT
AS 'SELECT * FROM nn_nearest(model, ARRAY[$2], ARRAY[1], min_freq)';

CREATE OR REPLACE FUNCTION nn_analogy(model text, a text, b text, c text, min_freq bigint DEFAULT 1)
RETURNS TABLE (token text, freq bigint, cosine real) LANGUAGE sql STABLE PARALLEL SAFE SET search_path FROM CURRENT
AS 'SELECT * FROM nn_nearest(model, ARRAY[a, b, c], ARRAY[-1, 1, 1], min_freq)';
