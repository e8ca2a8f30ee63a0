-- A statement plans every arm of the macros that it calls, and a transformer's take longer than all the
-- rest. So these lead to the flat family, which lacks them, until a transformer has been stored.
CREATE ${macro} ${schema}.nn_family() AS '${family}';
CREATE ${macro} ${schema}.nn_network(name, wanted_task) AS TABLE FROM ${schema}.nn_${family}_network(name, wanted_task);
CREATE ${macro} ${schema}.nn_output(layers, input, only_last) AS ${schema}.nn_${family}_output(layers, input, only_last);
CREATE ${macro} ${schema}.nn_read_on(layers, ids, already_read, kept) AS ${schema}.nn_${family}_read_on(layers, ids, already_read, kept);
CREATE ${macro} ${schema}.nn_flows(layers, input) AS ${schema}.nn_${family}_flows(layers, input);
CREATE ${macro} ${schema}.nn_backward(layer, input, ids, output_grad) AS ${schema}.nn_${family}_backward(layer, input, ids, output_grad);
