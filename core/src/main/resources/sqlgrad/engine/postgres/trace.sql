CREATE OR REPLACE FUNCTION nn_cells(matrix nn_matrix, gradients nn_matrix)
RETURNS TABLE (i integer, j integer, value real, gradient real) LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
  SELECT i - 1, generate_series(0, nn_length(vec) - 1), unnest(vec::real[]), unnest(vec_grad::real[])
  FROM (SELECT generate_series(1, cardinality(matrix)) AS i, unnest(matrix) AS vec, unnest(gradients) AS vec_grad) AS zipped
$$;

-- The input is a prompt for a language model, and otherwise a vector or a row as JSON.
CREATE OR REPLACE FUNCTION nn_trace(model text, input text, label anycompatible)
RETURNS TABLE (layer integer, tensor text, i integer, j integer, value real, gradient real)
LANGUAGE plpgsql STABLE PARALLEL SAFE ${settings} AS $$
DECLARE
  v nn_version := nn_published(model, NULL);
  layers nn_sized_layer[] := nn_layers(v.version);
  tensors nn_matrix[] := nn_weights(v.version);
  labels text[] := nn_labels(v.version);
  target float8 := coalesce(array_position(labels, label::text) - 1, (nn_read_number(label::text, 'point') - v.target_center) / v.target_scale);
  example nn_matrix;
  pass record;
  parameter text;
  place integer := 0;
BEGIN
  IF v.task = 'language' THEN
    example := nn_prompt(layers[1], nn_token_ids(labels, nn_tokens(input, v.tokenizer)));
  ELSIF input IS NULL THEN
    RETURN;
  ELSIF input ~ '^\s*\{\s*"[^"]*"\s*:' THEN
    example := nn_row_input(v.version, input::jsonb);
  ELSE
    example := nn_vector_input(v, layers[1].inputs, nn_parse_vector(input));
  END IF;
  IF target IS NULL THEN
    RAISE 'model "%" has no label "%"', model, coalesce(label::text, 'NULL');
  END IF;
  pass := nn_backpropagate(layers, tensors, v.loss, example,
                           array_fill(nn_fill(-1, 1), ARRAY[CASE WHEN nn_takes_sequences(layers[1]) THEN nn_length(example[1]) - 1 ELSE 0 END])
                           || ARRAY[nn_fill(target, 1)],
                           1, layers[1].layer = 0);
  RETURN QUERY SELECT 0, 'input', * FROM nn_cells(example, pass.activation_gradients[1]);
  FOR k IN 1 .. cardinality(layers) LOOP
    layer := layers[k].layer;
    FOREACH parameter IN ARRAY nn_parameter_names(layers[k].kind) LOOP
      place := place + 1;
      tensor := CASE WHEN layer = 0 THEN parameter ELSE 'layer' || layer || '.' || parameter END;
      RETURN QUERY SELECT layer, tensor, * FROM nn_cells(tensors[place], pass.gradients[place]);
    END LOOP;
    RETURN QUERY SELECT layer, 'layer' || layer || '.output', * FROM nn_cells(pass.outputs[k], pass.activation_gradients[k + 1]);
  END LOOP;
  RETURN QUERY SELECT layer + 1, 'prediction', * FROM nn_cells(nn_prediction(v.loss, pass.outputs[cardinality(layers)]), NULL);
  RETURN QUERY SELECT layer + 1, 'loss', 0, 0, pass.loss::real, NULL::real;
END $$;

CREATE OR REPLACE FUNCTION nn_trace(model text, input float8[], label anycompatible)
RETURNS TABLE (layer integer, tensor text, i integer, j integer, value real, gradient real)
LANGUAGE sql STABLE PARALLEL SAFE ${pinned}
AS 'SELECT * FROM nn_trace(model, input::text, label)';

CREATE OR REPLACE FUNCTION nn_trace(model text, input json, label anycompatible)
RETURNS TABLE (layer integer, tensor text, i integer, j integer, value real, gradient real)
LANGUAGE sql STABLE PARALLEL SAFE ${pinned}
AS 'SELECT * FROM nn_trace(model, input::text, label)';

CREATE OR REPLACE FUNCTION nn_trace(model text, input jsonb, label anycompatible)
RETURNS TABLE (layer integer, tensor text, i integer, j integer, value real, gradient real)
LANGUAGE sql STABLE PARALLEL SAFE ${pinned}
AS 'SELECT * FROM nn_trace(model, input::text, label)';
