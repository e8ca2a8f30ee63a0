-- A layer's published weights, or in training (1) those of the checkpoint, or (2) those at which a step takes its gradients.
CREATE FUNCTION ${schema}.nn_parameters(@version INT, @in_training INT, @layer INT) RETURNS TABLE AS RETURN
  SELECT parameter, i, j, value FROM ${schema}.nn_version_tensor WHERE version = @version AND layer = @layer AND @in_training = 0
  UNION ALL
  SELECT parameter, i, j, value + (@in_training - 1) * ahead FROM ${schema}.nn_checkpoint WHERE version = @version AND layer = @layer AND @in_training > 0;
GO

-- Each layer's output, and what it saves for the backward pass, given the matrix `input`.
CREATE FUNCTION ${schema}.nn_forward(@version INT, @in_training INT, @examples ${schema}.nn_matrices READONLY)
RETURNS @saved TABLE (layer INT, name VARCHAR(40) ${binary}, i INT, j INT, value FLOAT) AS
BEGIN
  DECLARE @given ${schema}.nn_matrices;
  DECLARE @layer INT, @kind VARCHAR(40), @batch INT, @inputs INT, @units INT, @tokens INT;
  SELECT @layer = MIN(layer) FROM ${schema}.nn_sized_layer WHERE version = @version AND kind <> 'embedding_bag'; -- nn_inputs has done that one.
  SELECT @batch = MAX(i) + 1 FROM @examples;
  INSERT INTO @given SELECT name, i, j, value FROM @examples WHERE name = 'input';
  WHILE EXISTS (SELECT 1 FROM ${schema}.nn_sized_layer WHERE version = @version AND layer = @layer)
  BEGIN
    SELECT @kind = kind, @inputs = inputs, @units = units, @tokens = tokens
    FROM ${schema}.nn_sized_layer WHERE version = @version AND layer = @layer;
    INSERT INTO @given SELECT parameter, i, j, value FROM ${schema}.nn_parameters(@version, @in_training, @layer);
    -- A function cannot undo the caller's SET ROWCOUNT, which stops that insert early.
    IF @in_training = 0 AND (SELECT COUNT(*) FROM @given WHERE name <> 'input')
       < (SELECT SUM(height * width) FROM ${schema}.nn_version_parameter WHERE version = @version AND layer = @layer)
      SET @layer = ${schema}.nn_fail(N'some of the model''s weights could not be read. If SET ROWCOUNT is on, turn it off and use TOP');
    ${forward}
    DELETE FROM @given;
    INSERT INTO @given SELECT 'input', i, j, value FROM @saved WHERE layer = @layer AND name = 'output';
    SET @layer += 1;
  END;
  RETURN;
END;
GO

-- The last layer's `output` with its `prediction` and, if `target` is given too, each example's `losses`.
CREATE FUNCTION ${schema}.nn_apply(@version INT, @in_training INT, @examples ${schema}.nn_matrices READONLY)
RETURNS @answers TABLE (name VARCHAR(40) ${binary}, i INT, j INT, value FLOAT) AS
BEGIN
  DECLARE @given ${schema}.nn_matrices;
  DECLARE @layer INT, @units INT, @batch INT = (SELECT MAX(i) + 1 FROM @examples);
  DECLARE @kind VARCHAR(40) = (SELECT loss FROM ${schema}.nn_version WHERE version = @version);
  SELECT TOP (1) @layer = layer, @units = units FROM ${schema}.nn_sized_layer WHERE version = @version ORDER BY layer DESC;
  INSERT INTO @given
  SELECT name, i, j, value FROM ${schema}.nn_forward(@version, @in_training, @examples) WHERE layer = @layer AND name = 'output'
  UNION ALL
  SELECT name, i, j, value FROM @examples WHERE name = 'target';
  INSERT INTO @answers SELECT name, i, j, value FROM @given WHERE name = 'output';
  IF EXISTS (SELECT 1 FROM @examples WHERE name = 'target')
  BEGIN
    ${losses}
    RETURN;
  END;
  ${prediction}
  RETURN;
END;
GO

-- Each example's loss, its best output and its score, a block at a time. The score is the log-odds of
-- the positive class, or else the first output.
CREATE FUNCTION ${schema}.nn_scores(@version INT, @in_training INT, @positive INT, @examples ${schema}.nn_examples READONLY)
RETURNS @scores TABLE (n INT, target FLOAT, loss FLOAT, best INT, score FLOAT) AS
BEGIN
  DECLARE @block ${schema}.nn_matrices;
  DECLARE @low INT = 0;
  WHILE EXISTS (SELECT 1 FROM @examples WHERE n = @low)
  BEGIN
    DELETE FROM @block;
    INSERT INTO @block
    SELECT 'input', n - @low, j, value FROM @examples CROSS APPLY ${schema}.nn_cells(input) WHERE n BETWEEN @low AND @low + 255
    UNION ALL
    SELECT 'target', n - @low, 0, target FROM @examples WHERE n BETWEEN @low AND @low + 255;
    INSERT INTO @scores
    SELECT n, target, loss, best, COALESCE(chosen - rival - LOG(others), chosen)
    FROM (
      SELECT i, MAX(CASE name WHEN 'losses' THEN value END) AS loss, MIN(CASE WHEN name = 'output' AND value = top_value THEN j END) AS best,
             MAX(CASE WHEN name = 'output' AND j = COALESCE(@positive, 0) THEN value END) AS chosen, MAX(rival) AS rival,
             SUM(CASE WHEN j <> @positive AND value > rival - 100 THEN EXP(value - rival) END) AS others
      FROM (SELECT name, i, j, value, MAX(value) OVER (PARTITION BY name, i) AS top_value,
                   MAX(CASE WHEN name = 'output' AND j <> @positive THEN value END) OVER (PARTITION BY name, i) AS rival
            FROM ${schema}.nn_apply(@version, @in_training, @block)) AS cells
      GROUP BY i
    ) AS answers
    JOIN @examples ON n = @low + i
    OPTION (RECOMPILE);
    SET @low += 256;
  END;
  SET @version = ${schema}.nn_outlasted(@version);
  RETURN;
END;
GO

-- Forward and back, given `input`, `target` and a kind of loss. The `loss` and its `input_grad` are under
-- the number after the last layer's. Training does not want the gradient of the first layer's input.
CREATE FUNCTION ${schema}.nn_backpropagate(@version INT, @in_training INT, @kind VARCHAR(40), @examples ${schema}.nn_matrices READONLY)
RETURNS @pass TABLE (layer INT, name VARCHAR(40) ${binary}, i INT, j INT, value FLOAT) AS
BEGIN
  DECLARE @given ${schema}.nn_matrices;
  DECLARE @layer INT, @bottom INT, @inputs INT, @units INT, @tokens INT, @wants_input_grad BIT;
  DECLARE @batch INT = (SELECT MAX(i) + 1 FROM @examples);
  SELECT @bottom = MIN(layer), @layer = MAX(layer) FROM ${schema}.nn_sized_layer WHERE version = @version;
  SELECT @units = units FROM ${schema}.nn_sized_layer WHERE version = @version AND layer = @layer;

  INSERT INTO @pass SELECT layer, name, i, j, value FROM ${schema}.nn_forward(@version, @in_training, @examples);
  INSERT INTO @given
  SELECT name, i, j, value FROM @pass WHERE layer = @layer AND name = 'output'
  UNION ALL
  SELECT name, i, j, value FROM @examples WHERE name = 'target';
  ${loss}
  UPDATE @pass SET name = 'input_grad' WHERE name = 'output_grad';

  WHILE @layer >= @bottom
  BEGIN
    SELECT @kind = kind, @inputs = inputs, @units = units, @tokens = tokens,
           @wants_input_grad = CASE WHEN layer > @bottom OR (@in_training = 0 AND layer > 0) THEN 1 ELSE 0 END
    FROM ${schema}.nn_sized_layer WHERE version = @version AND layer = @layer;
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
