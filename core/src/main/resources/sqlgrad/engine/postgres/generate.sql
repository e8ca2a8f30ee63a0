-- Draws one of some ids: the one in whose share of their softmax a uniform `chance` falls, with the
-- shares in the order of the ids. NULL if there are none.
CREATE OR REPLACE FUNCTION nn_draw(logits real[], ids integer[], temperature float8, top_k integer, chance float8) RETURNS integer
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
  heat float8 := greatest(temperature, 1e-30);
  top float8;
  shares float8[];
  goal float8;
  reached float8 := 0;
BEGIN
  IF temperature = 0 OR top_k > 0 THEN
    ids := ARRAY(
      SELECT id FROM (
        SELECT id FROM (SELECT unnest(ids) AS id) AS each_id ORDER BY logits[id + 1] DESC, id LIMIT CASE temperature WHEN 0 THEN 1 ELSE top_k END
      ) AS likeliest ORDER BY id);
  END IF;
  top := (SELECT max(logits[id + 1]) FROM (SELECT unnest(ids) AS id) AS each_id);
  SELECT array_agg(share), chance * sum(share) INTO shares, goal
  FROM (SELECT exp(greatest((logits[unnest(ids) + 1] - top) / heat, -700)) AS share) AS each_share;
  -- Frequent tokens have low ids, so this is seldom long.
  FOR k IN 1 .. cardinality(ids) LOOP
    reached := reached + shares[k];
    IF reached >= goal THEN
      RETURN ids[k];
    END IF;
  END LOOP;
  RETURN NULL;
END $$;

-- The network's output for the last of the next ids of a text, then what all its layers keep.
CREATE OR REPLACE FUNCTION nn_read_on(layers nn_sized_layer[], tensors nn_matrix[], ids nn_matrix, already_read integer, kept nn_matrix[])
RETURNS nn_matrix[] LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
  results nn_matrix[] := ARRAY[ids];
  now_kept nn_matrix[] := '{}';
  tensor_offset integer := 0;
BEGIN
  FOR k IN 1 .. cardinality(layers) LOOP
    results := nn_continue(layers[k], CASE k WHEN cardinality(layers) THEN (results[1])[cardinality(results[1]):] ELSE results[1] END,
                           tensors, tensor_offset, ids, already_read, kept, cardinality(now_kept));
    now_kept := now_kept || results[2:];
    tensor_offset := tensor_offset + cardinality(nn_parameter_names(layers[k].kind));
  END LOOP;
  RETURN results[1:1] || now_kept;
END $$;

-- The start and unknown tokens are never drawn. If nothing is allowed, the text ends.
CREATE OR REPLACE FUNCTION nn_generate(
  model text, prompt text DEFAULT '', max_tokens integer DEFAULT 100, temperature float8 DEFAULT 1,
  top_k integer DEFAULT 0, samples integer DEFAULT 1, seed bigint DEFAULT 1
) RETURNS TABLE (sample_no integer, generated text, tokens integer)
LANGUAGE plpgsql STABLE PARALLEL SAFE ROWS 1 ${settings} AS $$
DECLARE
  v nn_version := nn_published(model, 'language');
  layers nn_sized_layer[] := nn_layers(v.version);
  tensors nn_matrix[] := ARRAY(
    SELECT CASE WHEN is_vector THEN nn_transpose(tensor) ELSE tensor END
    FROM unnest(nn_weights(v.version), ARRAY(SELECT unnest(nn_vector_parameters(kind)) FROM unnest(layers))) AS t (tensor, is_vector));
  labels text[] := nn_labels(v.version);
  start text[] := nn_tokens(prompt, v.tokenizer);
  any_id integer[] := array_remove(ARRAY(SELECT generate_series(1, cardinality(labels) - 1)), 2);
  has_rules boolean := EXISTS (SELECT FROM nn_follow AS f WHERE f.model = v.model);
  so_far text[];
  ids real[];
  first integer;
  reading nn_matrix[];
  allowed integer[];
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
      IF pos = 1 OR nn_window_start(layers[1], cardinality(ids) + 1) > first THEN
        -- Whenever the window moves, it is read afresh.
        first := nn_window_start(layers[1], cardinality(ids) + 1);
        reading := nn_read_on(layers, tensors, nn_prompt(layers[1], ids), 0, NULL);
      ELSE
        reading := nn_read_on(layers, tensors, ARRAY[nn_fill(drawn, 1)], cardinality(ids) - first, reading[2:]);
      END IF;
      IF has_rules THEN
        allowed := (SELECT array_agg(l.id ORDER BY l.id)
                    FROM nn_follow AS f LEFT JOIN nn_version_label AS l ON l.version = v.version AND l.label = f.token AND l.id NOT IN (0, 2)
                    WHERE f.model = v.model AND after_token = coalesce(so_far[cardinality(so_far)], '<s>'));
      END IF;
      drawn := nn_draw((reading[1])[1]::real[], coalesce(array_remove(allowed, NULL), any_id), temperature, top_k,
                       nn_random(coalesce(seed, 1), 'sample:' || sample || ':' || pos));
      EXIT WHEN coalesce(drawn, 1) = 1;
      so_far := so_far || labels[drawn + 1];
      ids := ids || drawn::real;
    END LOOP;
    RETURN QUERY SELECT sample, nn_text(so_far, v.tokenizer), cardinality(so_far) - cardinality(start);
  END LOOP;
END $$;
