-- Integrated gradients for a query's (nn_row, nn_input): each input's share in the step from a
-- typical row to this one.
CREATE OR REPLACE FUNCTION nn_attribute(wanted integer, query text)
RETURNS TABLE (nn_row bigint, nn_output real[], nn_shares real[]) LANGUAGE plpgsql ${settings} AS $$
DECLARE
  v nn_version := (SELECT nn_version FROM nn_version WHERE version = wanted);
  bottom nn_sized_layer := (nn_layers(wanted))[1];
  -- The path starts from no text, and runs through the sums of its pieces' vectors.
  layers nn_sized_layer[] := (nn_layers(wanted))[2 - bottom.layer:];
  tensors nn_matrix[] := nn_tensors(wanted, 'value', FALSE, 1);
  typical nn_matrix := ARRAY[nn_pack(nn_padded(ARRAY(SELECT i.typical FROM nn_version_input AS i WHERE version = wanted ORDER BY j), layers[1].inputs, 0::float8))];
  encoded float8[];
  input nn_matrix;
  pass record;
BEGIN
  FOR nn_row, encoded IN EXECUTE query LOOP
    input := ARRAY[CASE bottom.layer WHEN 0 THEN nn_stored_bag(wanted, encoded, bottom.inputs, bottom.units) ELSE nn_pack(encoded) END];
    nn_output := (nn_prediction(v.loss, nn_output(layers, tensors, input)))[1];
    pass := nn_backpropagate(layers, tensors, 'explain_' || v.loss, nn_path(input, typical),
                             array_fill(nn_fill(nn_decide(nn_output, v.threshold_class, v.threshold), 1), ARRAY[${path_steps}]), ${path_steps}, FALSE);
    nn_shares := (nn_shares(input, typical, pass.activation_gradients[1]))[1];
    RETURN NEXT;
  END LOOP;
END $$;

CREATE OR REPLACE FUNCTION nn_path(input nn_matrix, typical nn_matrix) RETURNS nn_matrix LANGUAGE plpgsql IMMUTABLE AS $$
${path}
$$;

CREATE OR REPLACE FUNCTION nn_shares(input nn_matrix, typical nn_matrix, input_grad nn_matrix) RETURNS nn_matrix
LANGUAGE plpgsql IMMUTABLE AS $$
${shares}
$$;
