CREATE OR REPLACE MACRO ${schema}.nn_other_forward(layer, input) AS ${schema}.nn_uncommon_forward(layer, input);
CREATE OR REPLACE MACRO ${schema}.nn_other_backward(layer, input, output_grad) AS ${schema}.nn_uncommon_backward(layer, input, output_grad);
CREATE OR REPLACE MACRO ${schema}.nn_other_input_grad(layer, input, output_grad) AS ${schema}.nn_uncommon_input_grad(layer, input, output_grad);
