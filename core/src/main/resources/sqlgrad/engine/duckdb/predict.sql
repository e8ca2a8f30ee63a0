-- A vector as the network reads it: checked, scaled, and the only row of a matrix.
CREATE OR REPLACE MACRO ${schema}.nn_vector_input(network, vector) AS
  CASE WHEN len(vector) IS DISTINCT FROM network.inputs
       THEN error(format('model "{}" takes a vector of {} numbers, not {}',
                         network.model, network.inputs, coalesce(len(vector)::VARCHAR, 'NULL')))
       WHEN NOT isfinite(${schema}.nn_magnitude(vector, 0))
       THEN error(format('the input for model "{}" holds a NULL, NaN or infinite value', network.model))
       ELSE [${schema}.nn_scale(vector, network.input_scale)] END;

CREATE OR REPLACE MACRO ${schema}.nn_predict(model, input) AS TABLE
  SELECT unnest(labels) AS label, unnest(${schema}.nn_prediction(loss, nn_out)[1]) AS probability
  FROM (
    SELECT labels, loss, ${schema}.nn_flat_output(layers, ${schema}.nn_vector_input(nn_net, nn_in)) AS nn_out
    FROM (SELECT input::DOUBLE[] AS nn_in),
         ${schema}.nn_flat_network(model, 'classify') AS nn_net
  );
