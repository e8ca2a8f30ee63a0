-- A vector of another width counts as missing.
CREATE FUNCTION ${schema}.nn_elements(@vector NVARCHAR(MAX), @width INT) RETURNS NVARCHAR(MAX) AS
BEGIN
  IF ${schema}.nn_width(@vector) = @width AND ${schema}.nn_is_vector(@vector) = 1
    RETURN SUBSTRING(@vector, CHARINDEX(N'[', @vector), CHARINDEX(N']', @vector) - CHARINDEX(N'[', @vector) + 1);
  RETURN N'[' + REPLICATE(CAST(N'null,' AS NVARCHAR(MAX)), @width - 1) + N'null]';
END;
GO

${engine/sqlserver/lookup.sql}

${engine/sqlserver/pieces.sql}

-- From a row's cells to its raw numbers, each with the cell that it has in the keys of statistics.
CREATE FUNCTION ${schema}.nn_raw_numbers(@version INT, @numbers NVARCHAR(MAX), @texts NVARCHAR(MAX))
RETURNS @located TABLE (raw INT PRIMARY KEY, nn_raw FLOAT, nn_cell FLOAT) AS
BEGIN
  DECLARE @read TABLE (raw INT PRIMARY KEY, kind VARCHAR(20), part INT, x FLOAT);
  INSERT INTO @read
  SELECT raw, kind, part, CASE WHEN t.content IS NULL THEN n.value ELSE ${read_text} END
  FROM (
    ${encode/parts.sql}
  ) AS f
  LEFT JOIN ${schema}.nn_cells(@numbers) AS n ON n.j + 1 = place
  LEFT JOIN ${schema}.nn_members(@texts) AS t ON CAST(t.name AS INT) + 1 = place;
  DECLARE @parts TABLE (raw INT PRIMARY KEY, kind VARCHAR(20), x FLOAT);
  INSERT INTO @parts SELECT raw, kind, ${raw_part} FROM @read AS f;
  INSERT INTO @located
  SELECT f.raw, x,
    ${encode/lookup/cell.sql}
  FROM @parts AS f LEFT JOIN (
    SELECT s.raw, AVG(CASE WHEN x <= start THEN 0 WHEN x >= stop THEN 1 ELSE (x - start) / (stop - start) END) AS filled
    FROM ${schema}.nn_version_input AS s JOIN @parts AS r ON r.raw = s.raw WHERE version = @version AND role = 'bin' GROUP BY s.raw
  ) AS bins ON bins.raw = f.raw;
  RETURN;
END;
GO

CREATE FUNCTION ${schema}.nn_locate(@version INT, @numbers NVARCHAR(MAX), @texts NVARCHAR(MAX))
RETURNS @arrays TABLE (nn_raw NVARCHAR(MAX), nn_cell NVARCHAR(MAX)) AS
BEGIN
  DECLARE @located TABLE (raw INT PRIMARY KEY, nn_raw FLOAT, nn_cell FLOAT);
  INSERT INTO @located SELECT raw, nn_raw, nn_cell FROM ${schema}.nn_raw_numbers(@version, @numbers, @texts);
  INSERT INTO @arrays
  SELECT ${schema}.nn_array((SELECT ',' + ${schema}.nn_numeral(nn_raw) AS c FROM @located ORDER BY raw FOR XML PATH(''))),
         ${schema}.nn_array((SELECT ',' + ${schema}.nn_numeral(nn_cell) AS c FROM @located ORDER BY raw FOR XML PATH('')));
  RETURN;
END;
GO

-- The network's inputs: those of single values, of vectors and of statistics. Then comes the sum of the vectors of its text's pieces.
CREATE FUNCTION ${schema}.nn_inputs(@version INT, @numbers NVARCHAR(MAX), @texts NVARCHAR(MAX), @elements NVARCHAR(MAX), @fold BIGINT) RETURNS NVARCHAR(MAX) AS
BEGIN
  DECLARE @located TABLE (raw INT PRIMARY KEY, nn_raw FLOAT, nn_cell FLOAT);
  DECLARE @probes TABLE (j INT PRIMARY KEY, nn_probe BIGINT);
  DECLARE @gaps TABLE (j INT PRIMARY KEY, gap FLOAT);
  INSERT INTO @located SELECT raw, nn_raw, nn_cell FROM ${schema}.nn_raw_numbers(@version, @numbers, @texts);
  DECLARE @singles INT = (SELECT COUNT(*) FROM @located);
  INSERT INTO @located SELECT @singles + j + 1, value, NULL FROM ${schema}.nn_cells(@elements);
  INSERT INTO @probes
  SELECT j, ${encode/lookup/row_probe.sql}
  FROM ${schema}.nn_version_input AS s CROSS JOIN (SELECT @fold AS nn_own_fold) AS folds WHERE version = @version AND role = 'statistic';
  INSERT INTO @gaps
  SELECT j, ${encode/lookup/gap.sql}
  FROM (SELECT s.j, nn_probe, CASE @fold WHEN 0 THEN entries ELSE fold_entries END AS nn_entries
        FROM ${schema}.nn_version_input AS s JOIN @probes AS p ON p.j = s.j WHERE version = @version) AS probes;
  IF NOT EXISTS (SELECT 1 FROM ${schema}.nn_version_input WHERE version = @version)
    SET @version = ${schema}.nn_outlasted(@version);
  RETURN ${schema}.nn_array((
    SELECT ',' + ${schema}.nn_numeral(value) AS c
    FROM (
      SELECT 1 AS part, j,
        ${encode/ramp.sql} AS value
      FROM (
        SELECT i.j, start, stop, low, high, blank, CASE role WHEN 'statistic' THEN gap ELSE nn_raw END AS x
        FROM ${schema}.nn_version_input AS i JOIN @located AS n ON n.raw = i.raw LEFT JOIN @gaps AS g ON g.j = i.j WHERE version = @version
      ) AS s
      UNION ALL SELECT 2, j, value FROM ${schema}.nn_bag(@version, @texts)
    ) AS inputs ORDER BY part, j FOR XML PATH('')));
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
  DECLARE @decided INT = (SELECT ${schema}.nn_decide(@answer, threshold_class, threshold) FROM ${schema}.nn_version WHERE version = @version);
  INSERT INTO @path
  SELECT 'input', i, j, value FROM ${schema}.nn_path(@ends, ${path_steps}, @inputs)
  UNION ALL
  SELECT 'target', n, 0, @decided FROM ${schema}.nn_series WHERE n < ${path_steps};
  INSERT INTO @ends SELECT name, i, j, value FROM ${schema}.nn_backpropagate(@version, 0, @loss, @path) WHERE layer = 1 AND name = 'input_grad';
  INSERT INTO @attributed
  SELECT @answer, ${schema}.nn_array((
    SELECT ',' + ${schema}.nn_numeral(value) AS c FROM ${schema}.nn_shares(@ends, ${path_steps}, @inputs) ORDER BY j FOR XML PATH('')));
  SET @version = ${schema}.nn_outlasted(@version);
  RETURN;
END;
GO
