-- One layer's output. A layer is an element of the network's list; a matrix is a list of its rows;
-- the ids are the network's own input.
CREATE OR REPLACE MACRO ${schema}.nn_${family}_forward(layer, input, ids) AS
  CASE layer.kind
    ${forward}
    ELSE ${schema}.nn_other_forward(layer, input)
  END;

-- The gradients of the layer's input and of its parameters, given that of its output.
CREATE OR REPLACE MACRO ${schema}.nn_${family}_backward(layer, input, ids, output_grad) AS
  CASE layer.kind
    ${backward}
    ELSE ${schema}.nn_other_backward(layer, input, output_grad)
  END;

-- With only_last, the last layer is given only the last row.
CREATE OR REPLACE MACRO ${schema}.nn_${family}_output(layers, input, only_last := FALSE) AS
  list_reduce(layers, lambda nn_flow, nn_layer:
    ${schema}.nn_${family}_forward(nn_layer, nn_flow, input)[if(only_last AND nn_layer.layer = nn_layer.last_layer - 1, -1, 1):], input);

-- A layer's output for the next ids of a text, then what it keeps of all the tokens that it has read.
-- What it kept before follows `kept_offset` in `kept`.
CREATE OR REPLACE MACRO ${schema}.nn_${family}_continue(layer, input, ids, already_read, kept, kept_offset) AS
  CASE layer.kind
    ${continuation}
    ELSE [${schema}.nn_other_forward(layer, input)]
  END;

-- The network's output for the last of the ids, then what all its layers keep.
CREATE OR REPLACE MACRO ${schema}.nn_${family}_read_on(layers, ids, already_read, kept) AS
  list_reduce(layers, lambda nn_so_far, nn_layer:
    list_transform([${schema}.nn_${family}_continue(nn_layer, nn_so_far[1], ids, already_read, kept, len(nn_so_far) - 1)], lambda nn_results:
      list_concat([nn_results[1][if(nn_layer.layer = nn_layer.last_layer - 1, -1, 1):]], nn_so_far[2:], nn_results[2:]))[1], [ids]);

-- Element k is the input of layer k, and the last is the output of the network.
CREATE OR REPLACE MACRO ${schema}.nn_${family}_flows(layers, input) AS
  list_reduce(layers, lambda nn_so_far, nn_layer:
    list_append(nn_so_far, ${schema}.nn_${family}_forward(nn_layer, nn_so_far[-1], input)), [input]);

-- A whole model as one row. Putting a finished list in order is quicker than an ordered aggregate.
CREATE OR REPLACE MACRO ${schema}.nn_${family}_network(name, wanted_task) AS TABLE
  WITH
    nn_chosen AS MATERIALIZED (FROM ${schema}.nn_published(name, wanted_task)),
    nn_tensors AS (
      SELECT layer, parameter, list_select(list(elements), list_grade_up(list(i), 'ASC')) AS matrix
      FROM ${schema}.nn_version_tensor SEMI JOIN nn_chosen USING (version) WHERE slot = 'value' GROUP BY ALL
    ),
    nn_layers AS (
      SELECT * FROM (
        SELECT layer,
          ${tensors}
        FROM nn_tensors GROUP BY layer
      ) JOIN (
        SELECT *, max(layer) OVER () AS last_layer FROM ${schema}.nn_sized_layer SEMI JOIN nn_chosen USING (version)
      ) USING (layer)
    )
  SELECT v.model, v.version, v.task, v.loss, v.signature, v.target_center, v.target_scale, v.tokenizer,
         v.threshold, v.threshold_class, v.band_starts, v.low_factors, v.high_factors,
         -- NULL unless one vector is all that it reads.
         coalesce(v.input_scale, (
           SELECT min(stop / nullif(high, 0))
           FROM ${schema}.nn_version_input JOIN ${schema}.nn_version_feature USING (version, feature) SEMI JOIN nn_chosen USING (version)
           HAVING count(DISTINCT feature) = 1 AND min(kind) = 'vector')) AS input_scale,
         if(v.weights_from = 'onnx', 17592186044416, 1048576) AS input_limit,
         nn_whole.*,
         (SELECT list(c.label ORDER BY id ASC) FROM ${schema}.nn_version_label AS c SEMI JOIN nn_chosen USING (version)) AS labels
  FROM nn_chosen AS v, (
    SELECT list_select(list(l), list_grade_up(list(l.layer), 'ASC')) AS layers, arg_min(l.inputs, l.layer) AS inputs,
           bool_or(l.kind = 'sequence_embedding') AS sequences
    FROM nn_layers AS l
  ) AS nn_whole;
