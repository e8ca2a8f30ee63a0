CREATE OR REPLACE MACRO ${schema}.nn_trace(model, input, label) AS TABLE
  WITH
  nn_given_row AS (
    SELECT nn_text, task <> 'language' AND regexp_matches(nn_text, '^\s*\{') AS nn_is_row
    FROM (SELECT input::VARCHAR AS nn_text), ${schema}.nn_published(model, NULL)
  ),
  nn_read AS (
    SELECT *, nn_net, ${schema}.nn_token_ids(labels, ${schema}.nn_tokens(if(task = 'language', nn_text, ''), tokenizer)) AS nn_ids
    FROM (SELECT input::VARCHAR AS nn_text, TRY_CAST(input AS DOUBLE[]) AS nn_vector, label::VARCHAR AS nn_label),
         ${schema}.nn_network(model, NULL) AS nn_net
    WHERE task = 'language' OR nn_text IS NOT NULL
  ),
  nn_example AS (
    SELECT layers, loss,
           CASE WHEN task = 'language' THEN ${schema}.nn_prompt(nn_ids, inputs, sequences)
                WHEN nn_is_row THEN [nn_row_input]
                ELSE ${schema}.nn_vector_input(nn_net, nn_vector) END AS nn_in,
           repeat([-1::FLOAT], if(sequences, len(nn_ids) - ${schema}.nn_window_start(inputs, sequences, len(nn_ids) + 1), 0))
           || [coalesce(list_position(labels, nn_label COLLATE "C") - 1, (TRY_CAST(nn_label AS DOUBLE) - target_center) / target_scale,
                        error(format('model "{}" has no label "{}"', nn_net.model, coalesce(nn_label, 'NULL'))))::FLOAT] AS nn_target
    FROM nn_read, (SELECT nn_is_row FROM nn_given_row), (
      SELECT any_value(nn_input) AS nn_row_input
      FROM ${schema}.nn_encoded_row(model, (SELECT if(nn_is_row, nn_text, NULL) FROM nn_given_row), NULL, wanted := (SELECT nn_is_row FROM nn_given_row)))
  ),
  nn_forward_pass AS (SELECT *, ${schema}.nn_flows(layers, nn_in) AS nn_flows FROM nn_example),
  nn_with_loss AS (SELECT *, ${schema}.nn_loss(loss, nn_flows[-1], nn_target) AS nn_head FROM nn_forward_pass),
  nn_backward_pass AS (
    SELECT *, list_reduce(range(len(layers), 0, -1), lambda nn_so_far, nn_k:
                list_prepend(${schema}.nn_backward(layers[nn_k], nn_flows[nn_k], nn_in, nn_so_far[1].input_grad), nn_so_far),
                [{input_grad: nn_head.output_grad,
                  parameters: []::STRUCT(name VARCHAR, value FLOAT[][], gradient FLOAT[][])[]}]) AS nn_grads
    FROM nn_with_loss
  ),
  nn_tensors AS (
    SELECT unnest(
      [{layer: 0, name: 'input', value: nn_in, gradient: if(layers[1].layer = 0, NULL, nn_grads[1].input_grad)}]
      || flatten(list_transform(layers, lambda nn_layer, nn_k: list_transform(
           list_append(nn_grads[nn_k].parameters,
                       {name: 'output', value: nn_flows[nn_k + 1], gradient: nn_grads[nn_k + 1].input_grad}),
           lambda nn_t: {layer: nn_layer.layer,
                         name: if(nn_layer.layer = 0 AND nn_t.name <> 'output', '', 'layer' || nn_layer.layer || '.') || nn_t.name,
                         value: nn_t.value, gradient: nn_t.gradient})))
      || [{layer: layers[-1].layer + 1, name: 'prediction', value: ${schema}.nn_prediction(loss, nn_flows[-1]), gradient: NULL},
          {layer: layers[-1].layer + 1, name: 'loss', value: [[nn_head.loss]], gradient: NULL}]) AS nn_t
    FROM nn_backward_pass
  ),
  nn_tensor_rows AS (
    SELECT nn_t.layer, nn_t.name AS tensor, generate_subscripts(nn_t.value, 1) - 1 AS nn_i,
           unnest(nn_t.value) AS nn_values, unnest(nn_t.gradient) AS nn_gradients
    FROM nn_tensors
  )
  SELECT layer, tensor, nn_i::INTEGER AS i, (generate_subscripts(nn_values, 1) - 1)::INTEGER AS j,
         unnest(nn_values) AS value, unnest(nn_gradients) AS gradient
  FROM nn_tensor_rows;
