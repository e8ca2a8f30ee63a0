CREATE OR REPLACE MACRO ${schema}.nn_uncommon_forward(layer, input) AS
  CASE layer.kind
    ${forward}
    ELSE ${engine/duckdb/lacking.sql}
  END;

CREATE OR REPLACE MACRO ${schema}.nn_uncommon_backward(layer, input, output_grad) AS
  CASE layer.kind
    ${backward}
  END;

CREATE OR REPLACE MACRO ${schema}.nn_uncommon_input_grad(layer, input, output_grad) AS
  CASE layer.kind
    ${input_grad}
  END;

-- A statement plans every arm of the macros that it calls. So these lead nowhere until such a layer has been stored.
CREATE MACRO IF NOT EXISTS ${schema}.nn_other_forward(layer, input) AS ${engine/duckdb/lacking.sql};
CREATE MACRO IF NOT EXISTS ${schema}.nn_other_backward(layer, input, output_grad) AS NULL;
CREATE MACRO IF NOT EXISTS ${schema}.nn_other_input_grad(layer, input, output_grad) AS NULL;
