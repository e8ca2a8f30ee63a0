CREATE FUNCTION ${schema}.nn_parameters(@version INT, @in_training BIT, @layer INT) RETURNS TABLE AS RETURN
  SELECT parameter, i, j, value FROM ${schema}.nn_version_tensor WHERE version = @version AND layer = @layer AND @in_training = 0
  UNION ALL
  SELECT parameter, i, j, value FROM ${schema}.nn_checkpoint WHERE version = @version AND layer = @layer AND @in_training = 1;
GO

-- Each layer's output, and what it saves for the way back, given the matrix `input`.
CREATE FUNCTION ${schema}.nn_forward(@version INT, @in_training BIT, @examples ${schema}.nn_matrices READONLY)
RETURNS @saved TABLE (layer INT, name VARCHAR(40) ${binary}, i INT, j INT, value FLOAT) AS
BEGIN
  DECLARE @given ${schema}.nn_matrices;
  DECLARE @layer INT, @kind VARCHAR(40), @batch INT, @inputs INT, @units INT, @tokens INT;
  SELECT @layer = MIN(layer) FROM ${schema}.nn_version_layer WHERE version = @version;
  SELECT @batch = MAX(i) + 1 FROM @examples;
  INSERT INTO @given SELECT name, i, j, value FROM @examples WHERE name = 'input';
  WHILE EXISTS (SELECT 1 FROM ${schema}.nn_version_layer WHERE version = @version AND layer = @layer)
  BEGIN
    SELECT @kind = kind, @inputs = inputs, @units = units, @tokens = tokens
    FROM ${schema}.nn_version_layer WHERE version = @version AND layer = @layer;
    INSERT INTO @given SELECT parameter, i, j, value FROM ${schema}.nn_parameters(@version, @in_training, @layer);
    ${forward}
    DELETE FROM @given;
    INSERT INTO @given SELECT 'input', i, j, value FROM @saved WHERE layer = @layer AND name = 'output';
    SET @layer += 1;
  END;
  RETURN;
END;
GO

-- The last layer's `output` with its `prediction` and, if `target` is given too, each example's `losses`.
CREATE FUNCTION ${schema}.nn_apply(@version INT, @in_training BIT, @examples ${schema}.nn_matrices READONLY)
RETURNS @answers TABLE (name VARCHAR(40) ${binary}, i INT, j INT, value FLOAT) AS
BEGIN
  DECLARE @given ${schema}.nn_matrices;
  DECLARE @layer INT, @units INT, @batch INT = (SELECT MAX(i) + 1 FROM @examples);
  SELECT TOP (1) @layer = layer, @units = units FROM ${schema}.nn_version_layer WHERE version = @version ORDER BY layer DESC;
  INSERT INTO @given
  SELECT name, i, j, value FROM ${schema}.nn_forward(@version, @in_training, @examples) WHERE layer = @layer AND name = 'output'
  UNION ALL
  SELECT name, i, j, value FROM @examples WHERE name = 'target';
  INSERT INTO @answers SELECT name, i, j, value FROM @given WHERE name = 'output';
  IF EXISTS (SELECT 1 FROM @examples WHERE name = 'target')
    INSERT INTO @answers SELECT name, i, j, value FROM ${schema}.nn_losses(@given, @batch, @units);
  ELSE
    INSERT INTO @answers SELECT name, i, j, value FROM ${schema}.nn_prediction(@given, @batch, @units);
  RETURN;
END;
GO

-- Forward and back, given `input` and `target`. The `loss` and the last layer's `output_grad` are under
-- the number after that layer's. Only a trace wants the gradient of the first layer's input.
CREATE FUNCTION ${schema}.nn_backpropagate(@version INT, @in_training BIT, @examples ${schema}.nn_matrices READONLY)
RETURNS @pass TABLE (layer INT, name VARCHAR(40) ${binary}, i INT, j INT, value FLOAT) AS
BEGIN
  DECLARE @given ${schema}.nn_matrices;
  DECLARE @layer INT, @bottom INT, @kind VARCHAR(40), @inputs INT, @units INT, @tokens INT, @wants_input_grad BIT;
  DECLARE @batch INT = (SELECT MAX(i) + 1 FROM @examples);
  SELECT @bottom = MIN(layer), @layer = MAX(layer) FROM ${schema}.nn_version_layer WHERE version = @version;
  SELECT @units = units FROM ${schema}.nn_version_layer WHERE version = @version AND layer = @layer;

  INSERT INTO @pass SELECT layer, name, i, j, value FROM ${schema}.nn_forward(@version, @in_training, @examples);
  INSERT INTO @given
  SELECT name, i, j, value FROM @pass WHERE layer = @layer AND name = 'output'
  UNION ALL
  SELECT name, i, j, value FROM @examples WHERE name = 'target';
  INSERT INTO @pass
  SELECT @layer + 1, CASE name WHEN 'output_grad' THEN 'input_grad' ELSE name END, i, j, value FROM ${schema}.nn_loss(@given, @batch, @units);

  WHILE @layer >= @bottom
  BEGIN
    SELECT @kind = kind, @inputs = inputs, @units = units, @tokens = tokens,
           @wants_input_grad = CASE WHEN layer > @bottom OR (@in_training = 0 AND layer > 0) THEN 1 ELSE 0 END
    FROM ${schema}.nn_version_layer WHERE version = @version AND layer = @layer;
    DELETE FROM @given;
    INSERT INTO @given
    SELECT name, i, j, value FROM @pass WHERE layer = @layer
    UNION ALL SELECT parameter, i, j, value FROM ${schema}.nn_parameters(@version, @in_training, @layer)
    UNION ALL SELECT 'output_grad', i, j, value FROM @pass WHERE layer = @layer + 1 AND name = 'input_grad'
    UNION ALL SELECT 'input', i, j, value FROM @pass WHERE layer = @layer - 1 AND name = 'output'
    UNION ALL SELECT name, i, j, value FROM @examples WHERE name = 'input' AND @layer = @bottom;
    ${backward}
    SET @layer -= 1;
  END;
  RETURN;
END;
GO
