CREATE OR REPLACE MACRO ${schema}.nn_input_grad(layer, input, output_grad) AS
  CASE layer.kind
    ${input_grad}
    ELSE ${schema}.nn_other_input_grad(layer, input, output_grad)
  END;

-- A row for each head and each token, and a column for each token that it attends to.
CREATE OR REPLACE MACRO ${schema}.nn_attend(layer, input, ids) AS
  CASE layer.kind
    ${attention}
  END;

CREATE OR REPLACE MACRO ${schema}.nn_prediction(kind, output) AS
  CASE kind
    ${prediction}
  END;

CREATE OR REPLACE MACRO ${schema}.nn_loss(kind, output, target) AS
  CASE kind
    ${loss}
  END;

-- The gradient of what an explanation attributes to the inputs. The target is the best output's index.
CREATE OR REPLACE MACRO ${schema}.nn_explanation_grad(kind, output, target) AS
  CASE kind
    ${explanation}
  END;
