-- Runs the layers forward, takes the loss, and runs them backward. Element k of activation_gradients
-- is for the input of layer k, and the last is for the network's output.
CREATE OR REPLACE FUNCTION nn_backpropagate(
  layers nn_sized_layer[], tensors nn_matrix[], loss_kind text, input nn_matrix, target nn_matrix, counted float8, in_training boolean,
  OUT loss float8, OUT gradients nn_matrix[], OUT outputs nn_matrix[], OUT activation_gradients nn_matrix[]
) LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
  depth integer := cardinality(layers);
  ids nn_matrix := CASE layers[1].layer WHEN 0 THEN input END;
  offsets integer[] := '{0}';
  saved nn_matrix[] := '{}';
  saved_offsets integer[] := '{0}';
  results nn_matrix[];
BEGIN
  FOR k IN 1 .. depth LOOP
    results := nn_forward(layers[k], coalesce(outputs[k - 1], input), tensors, offsets[k], ids);
    outputs[k] := results[1];
    saved := saved || results;
    saved_offsets[k + 1] := cardinality(saved);
    offsets[k + 1] := offsets[k] + cardinality(nn_parameter_names(layers[k].kind));
  END LOOP;

  results := nn_loss(loss_kind, outputs[depth], target, counted);
  loss := ((results[1])[1]::real[])[1];
  activation_gradients[depth + 1] := results[2];
  FOR k IN REVERSE depth .. 1 LOOP
    results := nn_backward(layers[k], coalesce(outputs[k - 1], input), tensors, offsets[k], ids,
                           saved[saved_offsets[k] + 1 : saved_offsets[k + 1]], activation_gradients[k + 1], in_training AND k = 1);
    activation_gradients[k] := results[1];
    FOR p IN 2 .. cardinality(results) LOOP
      gradients[offsets[k] + p - 1] := results[p];
    END LOOP;
  END LOOP;
END $$;

-- ==== Forward pass ====

-- A layer's output, then the values that it saves for the backward pass. Its parameters follow `tensor_offset`
-- in `tensors`, since a slice would copy them all. The ids are a language model's own input.
CREATE OR REPLACE FUNCTION nn_forward(layer nn_sized_layer, input nn_matrix, tensors nn_matrix[], tensor_offset integer, ids nn_matrix)
RETURNS nn_matrix[] LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
  CASE layer.kind
    ${forward}
  END CASE;
END $$;

-- ==== Loss ====

-- These rows' share of the mean loss of a batch that has `counted` targets, then its gradient.
CREATE OR REPLACE FUNCTION nn_loss(kind text, output nn_matrix, target nn_matrix, counted float8)
RETURNS nn_matrix[] LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
  CASE kind
    ${loss}
  END CASE;
END $$;

-- ==== Backward pass ====

-- The gradient of a layer's input, then those of its parameters. The first layer of a training step
-- leaves its input's gradient NULL, and gives only the factor for its nn_input_weight.
CREATE OR REPLACE FUNCTION nn_backward(
  layer nn_sized_layer, input nn_matrix, tensors nn_matrix[], tensor_offset integer, ids nn_matrix,
  saved nn_matrix[], output_grad nn_matrix, is_first boolean
) RETURNS nn_matrix[] LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
  CASE layer.kind
    ${backward}
  END CASE;
END $$;

-- ==== Update ====

-- The weights at which an optimiser that averages takes its gradients. What lies ahead of each follows `ahead` in the state.
CREATE OR REPLACE FUNCTION nn_iterates(state nn_matrix[], ahead integer, tensor_count integer) RETURNS nn_matrix[]
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
  RETURN ARRAY(SELECT ARRAY(SELECT nn_plus(unnest(state[t]), unnest(state[ahead + t])))::nn_matrix FROM generate_series(1, tensor_count) AS t);
END $$;

CREATE OR REPLACE FUNCTION nn_rate(schedule text, lr float8, step float8, planned_steps float8) RETURNS float8
IMMUTABLE PARALLEL SAFE RETURN CASE schedule
  ${rate}
END;

-- The next value of each of a tensor's slots. They lie `stride` apart in `state`, from `tensor`.
CREATE OR REPLACE FUNCTION nn_update(
  optimizer text, state nn_matrix[], tensor integer, stride integer, gradient nn_matrix,
  rate float8, step float8, weight_decay float8
) RETURNS nn_matrix[] LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
  CASE optimizer
    ${update}
  END CASE;
END $$;

CREATE OR REPLACE FUNCTION nn_centred_gradient(weight_grad nn_matrix, bias_grad nn_matrix, input_sum nn_matrix, counted float8)
RETURNS nn_matrix LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
${centred_gradient}
$$;

CREATE OR REPLACE FUNCTION nn_centred_bias(bias nn_matrix, old_weight nn_matrix, weight nn_matrix, input_sum nn_matrix, counted float8)
RETURNS nn_matrix LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
${centred_bias}
$$;
