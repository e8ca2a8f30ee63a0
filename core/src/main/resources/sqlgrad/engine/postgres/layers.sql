CREATE OR REPLACE FUNCTION nn_parameter_names(kind text) RETURNS text[] IMMUTABLE PARALLEL SAFE
RETURN CASE kind
  ${names}
END;

-- Which of its parameters, if any, is only multiplied by the input, and is all that reads it.
-- Such a weight's gradient is some factor times the input.
CREATE OR REPLACE FUNCTION nn_input_weight(kind text) RETURNS integer IMMUTABLE PARALLEL SAFE
RETURN CASE kind
  ${input_weight}
END;

-- A layer's output, then the values that it saves for the backward pass. Its parameters follow `tensor_offset`
-- in `tensors`, since a slice would copy them all. The ids are a language model's own input.
CREATE OR REPLACE FUNCTION nn_forward(layer nn_version_layer, input nn_matrix, tensors nn_matrix[], tensor_offset integer, ids nn_matrix)
RETURNS nn_matrix[] LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
  CASE layer.kind
    ${forward}
  END CASE;
END $$;

-- The gradient of a layer's input, then those of its parameters. The first layer of a training step
-- leaves its input's gradient NULL, and gives only the factor for its nn_input_weight.
CREATE OR REPLACE FUNCTION nn_backward(
  layer nn_version_layer, input nn_matrix, tensors nn_matrix[], tensor_offset integer, ids nn_matrix,
  saved nn_matrix[], output_grad nn_matrix, is_first boolean
) RETURNS nn_matrix[] LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
  CASE layer.kind
    ${backward}
  END CASE;
END $$;

-- A row for each head and each token, and a column for each token that it attends to.
CREATE OR REPLACE FUNCTION nn_attend(layer nn_version_layer, input nn_matrix, tensors nn_matrix[], tensor_offset integer, ids nn_matrix)
RETURNS nn_matrix LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
  CASE layer.kind
    ${attention}
    ELSE RETURN NULL;
  END CASE;
END $$;

-- The mean loss, then its gradient.
CREATE OR REPLACE FUNCTION nn_loss(kind text, output nn_matrix, target nn_matrix)
RETURNS nn_matrix[] LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
  CASE kind
    ${loss}
  END CASE;
END $$;

CREATE OR REPLACE FUNCTION nn_losses(kind text, output nn_matrix, target nn_matrix)
RETURNS nn_matrix LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
  CASE kind
    ${losses}
  END CASE;
END $$;

CREATE OR REPLACE FUNCTION nn_prediction(kind text, output nn_matrix)
RETURNS nn_matrix LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
  CASE kind
    ${prediction}
  END CASE;
END $$;

CREATE OR REPLACE FUNCTION nn_slots(optimizer text) RETURNS text[] IMMUTABLE PARALLEL SAFE
RETURN CASE optimizer
  ${slots}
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

CREATE OR REPLACE FUNCTION nn_rate(schedule text, lr float8, step float8, planned_steps float8) RETURNS float8
IMMUTABLE PARALLEL SAFE RETURN CASE schedule
  ${rate}
END;
