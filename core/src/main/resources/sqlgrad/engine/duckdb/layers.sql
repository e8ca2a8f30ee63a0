-- One layer's output. A layer is an element of nn_network's list; a matrix has a row per example.
CREATE OR REPLACE MACRO ${schema}.nn_forward(layer, input) AS
  CASE layer.kind
    ${forward}
  END;

-- The gradients of the layer's input and of its parameters, given that of its output.
CREATE OR REPLACE MACRO ${schema}.nn_backward(layer, input, output_grad) AS
  CASE layer.kind
    ${backward}
  END;

CREATE OR REPLACE MACRO ${schema}.nn_input_grad(layer, input, output_grad) AS
  CASE layer.kind
    ${input_grad}
  END;

CREATE OR REPLACE MACRO ${schema}.nn_prediction(kind, output) AS
  CASE kind
    ${prediction}
  END;

CREATE OR REPLACE MACRO ${schema}.nn_loss(kind, output, target) AS
  CASE kind
    ${loss}
  END;

CREATE OR REPLACE MACRO ${schema}.nn_output(layers, input) AS
  list_reduce(layers, lambda nn_flow, nn_layer: ${schema}.nn_forward(nn_layer, nn_flow), input);

-- Element k is the input of layer k, and the last is the output of the network.
CREATE OR REPLACE MACRO ${schema}.nn_flows(layers, input) AS
  list_reduce(layers, lambda nn_so_far, nn_layer:
    list_append(nn_so_far, ${schema}.nn_forward(nn_layer, nn_so_far[-1])), [input]);

-- A macro's argument is pasted into its body, where the body's own columns would capture the
-- caller's. So each table macro first selects its arguments under names that begin with nn_.
CREATE OR REPLACE MACRO ${schema}.nn_published(name, wanted_task) AS TABLE
  WITH nn_asked AS (SELECT name::VARCHAR AS nn_name, wanted_task::VARCHAR AS nn_task)
  SELECT v.*
  FROM ${schema}.nn_version AS v
  WHERE v.version = (
    SELECT CASE WHEN n.version IS NULL
                THEN error(format(if(n.model IS NULL, 'there is no model "{}"', 'model "{}" has not finished training'), coalesce(nn_name, 'NULL')))
                WHEN nn_task = 'classify' AND t.task = 'regress'
                THEN error(format('model "{}" is a regressor; use nn_predict_row', nn_name))
                WHEN (t.task = 'language') <> (nn_task = 'language')
                THEN error(format('model "{}" is {}a language model', nn_name, if(nn_task = 'language', 'not ', '')))
                ELSE n.version END
    FROM nn_asked
    LEFT JOIN ${schema}.nn_name AS n ON n.model = nn_name
    LEFT JOIN ${schema}.nn_version AS t ON t.version = n.version);

-- For a scoring view, whose SQL fits only versions with the layers and the encoding of its origin.
CREATE OR REPLACE MACRO ${schema}.nn_answering(name, wanted_origin) AS TABLE
  SELECT CASE origin WHEN wanted_origin THEN version
         ELSE error(format('model "{}" has changed since this view was made. Make the view again', model)) END AS version
  FROM ${schema}.nn_published(name, NULL);

-- A whole model as one row.
CREATE OR REPLACE MACRO ${schema}.nn_network(name, wanted_task) AS TABLE
  WITH nn_chosen AS MATERIALIZED (FROM ${schema}.nn_published(name, wanted_task))
  SELECT v.model, v.version, v.task, v.loss, coalesce(v.input_scale, 1) AS input_scale, v.target_center, v.target_scale,
         v.tokenizer,
         (SELECT list(c.label ORDER BY id) FROM ${schema}.nn_version_label AS c SEMI JOIN nn_chosen USING (version)) AS labels,
         (SELECT list(l ORDER BY l.layer)
          FROM (
            SELECT layer, kind, inputs, units, tokens,
                   ${tensors}
            FROM nn_chosen
            JOIN ${schema}.nn_version_layer USING (version)
            JOIN ${schema}.nn_version_tensor USING (version, layer)
            WHERE slot = 'value'
            GROUP BY ALL
          ) AS l) AS layers
  FROM nn_chosen AS v;
