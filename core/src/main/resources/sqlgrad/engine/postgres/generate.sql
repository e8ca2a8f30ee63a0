-- The largest logit after adding Gumbel noise is a sample from their softmax. The start and unknown
-- tokens are never drawn. If nothing is allowed, the text ends.
CREATE OR REPLACE FUNCTION nn_generate(
  model text, prompt text DEFAULT '', max_tokens integer DEFAULT 100, temperature float8 DEFAULT 1,
  top_k integer DEFAULT 0, samples integer DEFAULT 1, seed bigint DEFAULT 1
) RETURNS TABLE (sample_no integer, generated text, tokens integer)
LANGUAGE plpgsql STABLE PARALLEL SAFE ROWS 1 ${settings} AS $$
DECLARE
  v nn_version := nn_published(model, 'language');
  layers nn_sized_layer[] := nn_layers(v.version);
  tensors nn_matrix[] := nn_tensors(v.version, 'value', FALSE);
  labels text[] := nn_labels(v.version);
  start text[] := nn_tokens(prompt, v.tokenizer);
  so_far text[];
  ids real[];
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
    ids := nn_token_ids(labels, start);
    FOR pos IN 1 .. max_tokens LOOP
      logits := (nn_output(layers, tensors, nn_prompt(layers[1], ids), TRUE))[1];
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
      ids := ids || drawn::real;
    END LOOP;
    RETURN QUERY SELECT sample, nn_text(so_far, v.tokenizer), cardinality(so_far) - cardinality(start);
  END LOOP;
END $$;
