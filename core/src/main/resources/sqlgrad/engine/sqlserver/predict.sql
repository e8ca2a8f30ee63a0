-- A JSON array of numbers, checked and encoded, as the one row of `input`. NULL gives no rows.
CREATE FUNCTION ${schema}.nn_vector_input(@version INT, @vector NVARCHAR(MAX)) RETURNS @input TABLE (name VARCHAR(40) ${binary}, i INT, j INT, value FLOAT) AS
BEGIN
  DECLARE @model NVARCHAR(200) = (SELECT model FROM ${schema}.nn_version WHERE version = @version), @unused INT;
  DECLARE @inputs INT = (SELECT inputs FROM ${schema}.nn_sized_layer WHERE version = @version AND layer = 1);
  IF (SELECT CASE WHEN COUNT(*) > 1 OR MIN(kind) <> 'vector' THEN 1 ELSE 0 END
      FROM ${schema}.nn_version_feature WHERE version = @version AND kind <> 'unused') = 1
    SET @unused = ${schema}.nn_fail(CONCAT(N'model "', @model, N'" does not read one vector; use nn_predict_row'));
  IF @vector IS NULL RETURN;
  INSERT INTO @input SELECT 'input', 0, j, value FROM ${schema}.nn_cells(@vector);
  IF (SELECT COUNT(*) FROM @input) <> @inputs
    SET @unused = ${schema}.nn_fail(CONCAT(N'model "', @model, N'" takes a vector of ', @inputs, N' numbers, not ', (SELECT COUNT(*) FROM @input)));
  IF (SELECT COUNT(value) FROM @input) <> @inputs
    SET @unused = ${schema}.nn_fail(N'the vector holds a NULL, NaN or infinite value');
  IF EXISTS (SELECT 1 FROM ${schema}.nn_version_input WHERE version = @version)
  BEGIN
    DELETE FROM @input;
    INSERT INTO @input SELECT 'input', 0, j, value FROM ${schema}.nn_cells(${schema}.nn_inputs(@version, N'[]', N'[]', @vector, 0));
  END;
  RETURN;
END;
GO

CREATE FUNCTION ${schema}.nn_predict(@model NVARCHAR(MAX), @input NVARCHAR(MAX)) RETURNS @classes TABLE (label NVARCHAR(MAX) ${binary}, probability FLOAT) AS
BEGIN
  DECLARE @version INT = ${schema}.nn_published(@model, 'classify');
  DECLARE @examples ${schema}.nn_matrices;
  INSERT INTO @examples SELECT name, i, j, value FROM ${schema}.nn_vector_input(@version, @input);
  IF @input IS NULL RETURN;
  INSERT INTO @classes
  SELECT label, value FROM ${schema}.nn_apply(@version, 0, @examples) JOIN ${schema}.nn_version_label ON version = @version AND id = j
  WHERE name = 'prediction' ORDER BY id;
  SET @version = ${schema}.nn_outlasted(@version);
  RETURN;
END;
GO

-- The input is a prompt for a language model, and otherwise a vector.
CREATE FUNCTION ${schema}.nn_trace(@model NVARCHAR(MAX), @input NVARCHAR(MAX), @label NVARCHAR(MAX))
RETURNS @trace TABLE (layer INT, tensor VARCHAR(60) ${binary}, i INT, j INT, value FLOAT, gradient FLOAT) AS
BEGIN
  DECLARE @version INT = ${schema}.nn_published(@model, NULL), @bottom INT, @top INT;
  DECLARE @loss VARCHAR(40) = (SELECT loss FROM ${schema}.nn_version WHERE version = @version);
  DECLARE @target INT = (SELECT id FROM ${schema}.nn_version_label WHERE version = @version AND label + N'.' = @label + N'.');
  DECLARE @examples ${schema}.nn_matrices;
  DECLARE @pass TABLE (layer INT, name VARCHAR(40) ${binary}, i INT, j INT, value FLOAT);
  IF @target IS NULL SET @target = ${schema}.nn_fail(CONCAT(N'model "', @model, N'" has no label "', @label, N'"'));
  SELECT @bottom = MIN(layer), @top = MAX(layer) FROM ${schema}.nn_sized_layer WHERE version = @version;
  IF @bottom = 0
    INSERT INTO @examples SELECT name, i, j, value FROM ${schema}.nn_prompt(@version, @input);
  ELSE
    INSERT INTO @examples SELECT name, i, j, value FROM ${schema}.nn_vector_input(@version, @input);
  IF @bottom > 0 AND @input IS NULL RETURN;
  INSERT INTO @trace SELECT @top + 1, name, i, j, value, NULL FROM ${schema}.nn_apply(@version, 0, @examples) WHERE name = 'prediction';
  INSERT INTO @examples VALUES ('target', 0, 0, @target);
  INSERT INTO @pass SELECT layer, name, i, j, value FROM ${schema}.nn_backpropagate(@version, 0, @loss, @examples);

  INSERT INTO @trace
  SELECT shown.layer, tensor, shown.i, shown.j, shown.value, g.value
  FROM (
    SELECT 0 AS layer, name AS tensor, i, j, value, @bottom AS grad_layer, 'input_grad' AS grad_name FROM @examples WHERE name = 'input'
    UNION ALL
    SELECT layer, CONCAT('layer', layer, '.output'), i, j, value, layer + 1, 'input_grad' FROM @pass WHERE name = 'output'
    UNION ALL
    SELECT layer, name, i, j, value, NULL, NULL FROM @pass WHERE name = 'loss'
    UNION ALL
    SELECT p.layer, tensor, i, j, value, p.layer, t.parameter + '_grad'
    FROM ${schema}.nn_version_parameter AS p
    JOIN ${schema}.nn_version_tensor AS t ON t.version = p.version AND t.layer = p.layer AND t.parameter = p.parameter
    WHERE p.version = @version
  ) AS shown
  LEFT JOIN @pass AS g ON g.layer = grad_layer AND g.name = grad_name AND g.i = shown.i AND g.j = shown.j
  OPTION (RECOMPILE);
  SET @version = ${schema}.nn_outlasted(@version);
  RETURN;
END;
GO
