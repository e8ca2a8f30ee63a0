-- A vector as the network reads it: checked, scaled and clipped as by its inputs' ramps.
CREATE OR REPLACE MACRO ${schema}.nn_vector_input(network, vector) AS
  CASE WHEN network.input_scale IS NULL THEN error(format('model "{}" does not read one vector; use nn_predict_row', network.model))
       WHEN len(vector) IS DISTINCT FROM network.inputs
       THEN error(format('model "{}" takes a vector of {} numbers, not {}',
                         network.model, network.inputs, coalesce(len(vector)::VARCHAR, 'NULL')))
       WHEN ${schema}.nn_magnitude(vector, 0) <= network.input_limit * network.input_scale THEN [${schema}.nn_scale(vector, network.input_scale)]
       WHEN isfinite(${schema}.nn_magnitude(vector, 0))
       THEN [list_transform(vector, lambda nn_x: greatest(-network.input_limit, least(nn_x / network.input_scale, network.input_limit))::FLOAT)]
       ELSE error(format('the input for model "{}" holds a NULL, NaN or infinite value', network.model)) END;

CREATE OR REPLACE MACRO ${schema}.nn_predict(model, input) AS TABLE
  SELECT unnest(labels) AS label, unnest(${schema}.nn_prediction(loss, nn_out)[1]) AS probability
  FROM (
    SELECT labels, loss, ${schema}.nn_flat_output(layers, ${schema}.nn_vector_input(nn_net, nn_in)) AS nn_out
    FROM (SELECT input::DOUBLE[] AS nn_in),
         ${schema}.nn_flat_network(model, 'classify') AS nn_net
    WHERE nn_in IS NOT NULL
  );

CREATE OR REPLACE MACRO ${schema}.nn_embed(model, input) AS (
  SELECT ${schema}.nn_flat_output(layers[:-2], ${schema}.nn_vector_input(nn_net, nn_in))[1]
  FROM (SELECT input::DOUBLE[] AS nn_in), ${schema}.nn_flat_network(model, 'embed') AS nn_net
  WHERE nn_in IS NOT NULL);
