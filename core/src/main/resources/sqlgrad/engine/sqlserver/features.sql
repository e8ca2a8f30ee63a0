-- A vector of another width counts as missing.
CREATE FUNCTION ${schema}.nn_elements(@vector NVARCHAR(MAX), @width INT) RETURNS NVARCHAR(MAX) AS
BEGIN
  IF ${schema}.nn_width(@vector) = @width AND ${schema}.nn_is_vector(@vector) = 1
    RETURN SUBSTRING(@vector, CHARINDEX(N'[', @vector), CHARINDEX(N']', @vector) - CHARINDEX(N'[', @vector) + 1);
  RETURN N'[' + REPLICATE(CAST(N'null,' AS NVARCHAR(MAX)), @width - 1) + N'null]';
END;
GO

-- From a row's cells to its raw numbers, and from those to the network's inputs.
CREATE FUNCTION ${schema}.nn_inputs(@version INT, @numbers NVARCHAR(MAX), @texts NVARCHAR(MAX), @elements NVARCHAR(MAX)) RETURNS NVARCHAR(MAX) AS
BEGIN
  DECLARE @read TABLE (raw INT PRIMARY KEY, kind VARCHAR(20), part INT, x FLOAT);
  INSERT INTO @read
  SELECT raw, kind, part, CASE WHEN t.content IS NULL THEN n.value ELSE ${read_text} END
  FROM (
    ${encode/parts.sql}
  ) AS f
  LEFT JOIN ${schema}.nn_cells(@numbers) AS n ON n.j + 1 = place
  LEFT JOIN ${schema}.nn_members(@texts) AS t ON CAST(t.name AS INT) + 1 = place;
  DECLARE @singles INT = (SELECT COUNT(*) FROM @read);
  INSERT INTO @read SELECT @singles + j + 1, 'vector', 0, value FROM ${schema}.nn_cells(@elements);
  IF NOT EXISTS (SELECT 1 FROM ${schema}.nn_version_input WHERE version = @version)
    SET @version = ${schema}.nn_outlasted(@version);
  RETURN ${schema}.nn_array((
    SELECT ',' + ${schema}.nn_numeral(
      ${ramp}) AS c
    FROM ${schema}.nn_version_input AS s
    JOIN (SELECT raw, ${raw_part} AS value FROM @read AS f) AS n ON n.raw = s.raw
    WHERE version = @version ORDER BY s.j FOR XML PATH('')));
END;
GO

-- Integrated gradients: each input's share in the step from a typical row to this one.
CREATE FUNCTION ${schema}.nn_attribute(@version INT, @input NVARCHAR(MAX))
RETURNS @attributed TABLE (nn_output NVARCHAR(MAX), nn_shares NVARCHAR(MAX)) AS
BEGIN
  DECLARE @ends ${schema}.nn_matrices;
  DECLARE @path ${schema}.nn_matrices;
  DECLARE @inputs INT = ${schema}.nn_width(@input), @answer NVARCHAR(MAX);
  DECLARE @loss VARCHAR(40) = (SELECT CONCAT('explain_', loss) FROM ${schema}.nn_version WHERE version = @version);
  INSERT INTO @ends
  SELECT 'input', 0, j, value FROM ${schema}.nn_cells(@input)
  UNION ALL
  SELECT 'typical', 0, j, typical FROM ${schema}.nn_version_input WHERE version = @version;
  SET @answer = ${schema}.nn_array((
    SELECT ',' + ${schema}.nn_numeral(value) AS c FROM ${schema}.nn_apply(@version, 0, @ends) WHERE name = 'prediction' ORDER BY j FOR XML PATH('')));
  INSERT INTO @path
  SELECT 'input', i, j, value FROM ${schema}.nn_path(@ends, ${path_steps}, @inputs)
  UNION ALL
  SELECT 'target', n, 0, ${schema}.nn_best(@answer) FROM ${schema}.nn_series WHERE n < ${path_steps};
  INSERT INTO @ends SELECT name, i, j, value FROM ${schema}.nn_backpropagate(@version, 0, @loss, @path) WHERE layer = 1 AND name = 'input_grad';
  INSERT INTO @attributed
  SELECT @answer, ${schema}.nn_array((
    SELECT ',' + ${schema}.nn_numeral(value) AS c FROM ${schema}.nn_shares(@ends, ${path_steps}, @inputs) ORDER BY j FOR XML PATH('')));
  SET @version = ${schema}.nn_outlasted(@version);
  RETURN;
END;
GO
