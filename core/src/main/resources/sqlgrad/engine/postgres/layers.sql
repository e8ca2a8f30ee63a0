CREATE OR REPLACE FUNCTION nn_parameter_names(kind text) RETURNS text[] IMMUTABLE PARALLEL SAFE
RETURN CASE kind
  ${names}
END;

-- Whether each of those is a vector, which is stored as a column.
CREATE OR REPLACE FUNCTION nn_vector_parameters(kind text) RETURNS boolean[] IMMUTABLE PARALLEL SAFE
RETURN CASE kind
  ${vectors}
END;

-- Which of its parameters, if any, is only multiplied by the input, and is all that reads it.
-- Such a weight's gradient is some factor times the input.
CREATE OR REPLACE FUNCTION nn_input_weight(kind text) RETURNS integer IMMUTABLE PARALLEL SAFE
RETURN CASE kind
  ${input_weight}
END;

-- Whether each layer is centred. Such a layer's tensors are its bias and its weight.
CREATE OR REPLACE FUNCTION nn_centred(layers nn_sized_layer[], optimizer text) RETURNS boolean[] IMMUTABLE PARALLEL SAFE
RETURN ARRAY(SELECT optimizer = 'centred_adam' AND kind = ANY (${centred}) AND ARRAY(SELECT kind::text FROM unnest(layers)) <@ ${allow_centring} FROM unnest(layers));

-- A row for each head and each token, and a column for each token that it attends to.
CREATE OR REPLACE FUNCTION nn_attend(layer nn_sized_layer, input nn_matrix, tensors nn_matrix[], tensor_offset integer, ids nn_matrix)
RETURNS nn_matrix LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
  CASE layer.kind
    ${attention}
    ELSE RETURN NULL;
  END CASE;
END $$;

-- A layer's output for the next ids of a text, then what it keeps of all the tokens that it has read.
-- What it kept before follows `kept_offset` in `kept`. Its vector parameters come as rows.
CREATE OR REPLACE FUNCTION nn_continue(
  layer nn_sized_layer, input nn_matrix, tensors nn_matrix[], tensor_offset integer, ids nn_matrix,
  already_read integer, kept nn_matrix[], kept_offset integer
) RETURNS nn_matrix[] LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
  CASE layer.kind
    ${continuation}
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
