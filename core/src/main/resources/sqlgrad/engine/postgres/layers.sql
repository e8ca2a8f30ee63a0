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

-- A row for each head and each token, and a column for each token that it attends to.
CREATE OR REPLACE FUNCTION nn_attend(layer nn_sized_layer, input nn_matrix, tensors nn_matrix[], tensor_offset integer, ids nn_matrix)
RETURNS nn_matrix LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
  CASE layer.kind
    ${attention}
    ELSE RETURN NULL;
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
