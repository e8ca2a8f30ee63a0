-- All that scoring needs, as one value. A signature says which columns the caller was written for.
CREATE OR REPLACE MACRO ${schema}.nn_scorer(name, wanted_signature) AS TABLE
WITH nn_net AS MATERIALIZED (FROM ${schema}.nn_flat_network(name, 'table'))
SELECT {network: nn_net, encoder: nn_encoder} AS nn_scorer
FROM nn_net, (
  ${hashed_encoder}
)
WHERE CASE WHEN nn_net.signature <> wanted_signature
           THEN error(format('model "{}" has changed since this view was made. Make the view again', nn_net.model)) ELSE TRUE END;

-- The predicted label and its probability, or else the value, and all the outputs.
CREATE OR REPLACE MACRO ${schema}.nn_read_out(network, prediction) AS
([prediction])
  .list_transform(lambda nn_p: {outputs: nn_p, place: ${schema}.nn_decide(nn_p, network.threshold_class, network.threshold) + 1})
  .list_transform(lambda nn_d: {
    nn_label: network.labels[nn_d.place],
    nn_value: network.target_center + network.target_scale * nn_d.outputs[1]::DOUBLE,
    nn_probability: nn_d.outputs[nn_d.place],
    nn_outputs: nn_d.outputs})[1];

CREATE OR REPLACE MACRO ${schema}.nn_reach(side, outputs) AS
${score/reach.sql};

CREATE OR REPLACE MACRO ${schema}.nn_bound(side, outputs, loss, starts, factors) AS
${score/bound.sql};

CREATE OR REPLACE MACRO ${schema}.nn_answer(network, input) AS
([${schema}.nn_flat_output(network.layers, [input])])
  .list_transform(lambda nn_out: ${schema}.nn_read_out(network, ${schema}.nn_prediction(network.loss, nn_out)[1]))[1];
