CREATE FUNCTION ${schema}.nn_number(@text NVARCHAR(MAX)) RETURNS FLOAT AS
BEGIN
  SET @text = LOWER(LTRIM(RTRIM(@text)));
  RETURN CASE WHEN @text IN (N'true', N'yes') THEN 1
              WHEN @text IN (N'false', N'no') THEN 0
              WHEN LEN(@text) < 200 AND ${text} LIKE N'%[0-9]%' AND ${text} NOT LIKE N'%[^0-9.e+-]%' THEN TRY_CAST(@text AS FLOAT) END;
END;
GO

-- Seconds since 1970. A time with no zone is in UTC.
CREATE FUNCTION ${schema}.nn_seconds(@moment DATETIMEOFFSET) RETURNS FLOAT AS
BEGIN
  RETURN DATEDIFF_BIG(millisecond, CAST('1970-01-01' AS DATETIMEOFFSET), @moment) / CAST(1000 AS FLOAT);
END;
GO

-- Only dates in digits, since the names of months depend on the connection's language.
CREATE FUNCTION ${schema}.nn_epoch(@text NVARCHAR(MAX)) RETURNS FLOAT AS
BEGIN
  IF ${text} LIKE N'[0-9][0-9][0-9][0-9]-[0-9]%-[0-9]%' RETURN ${schema}.nn_seconds(TRY_CAST(LEFT(@text, 100) AS DATETIMEOFFSET));
  RETURN NULL;
END;
GO

CREATE FUNCTION ${schema}.nn_calendar(@seconds FLOAT) RETURNS VARCHAR(200) AS
BEGIN
  RETURN (
    SELECT CONCAT('[', ${schema}.nn_numeral(a), ',', ${schema}.nn_numeral(b), ',', ${schema}.nn_numeral(c), ',', ${schema}.nn_numeral(d), ']')
    FROM (SELECT @seconds AS seconds) AS moment CROSS APPLY (VALUES (
      ${calendar}
    )) AS parts (a, b, c, d));
END;
GO

CREATE FUNCTION ${schema}.nn_category(@text NVARCHAR(MAX), @categories NVARCHAR(MAX)) RETURNS FLOAT AS
BEGIN
  IF COALESCE(DATALENGTH(@text), 0) = 0 RETURN NULL;
  RETURN COALESCE((SELECT CAST(name AS INT) + 1 FROM ${schema}.nn_members(@categories) WHERE content + N'.' = @text + N'.'), 0);
END;
GO

-- A vector of another width counts as missing.
CREATE FUNCTION ${schema}.nn_elements(@vector NVARCHAR(MAX), @width INT) RETURNS NVARCHAR(MAX) AS
BEGIN
  IF ${schema}.nn_width(@vector) = @width AND ${schema}.nn_is_vector(@vector) = 1
    RETURN SUBSTRING(@vector, CHARINDEX(N'[', @vector), CHARINDEX(N']', @vector) - CHARINDEX(N'[', @vector) + 1);
  RETURN N'[' + REPLICATE(CAST(N'null,' AS NVARCHAR(MAX)), @width - 1) + N'null]';
END;
GO

-- From a row's raw numbers to the network's inputs.
CREATE FUNCTION ${schema}.nn_encode(@version INT, @numbers NVARCHAR(MAX)) RETURNS NVARCHAR(MAX) AS
BEGIN
  IF NOT EXISTS (SELECT 1 FROM ${schema}.nn_version_input WHERE version = @version) SET @version = ${schema}.nn_outlasted(@version);
  RETURN ${schema}.nn_array((
    SELECT ',' + ${schema}.nn_numeral(
      ${ramp}) AS c
    FROM ${schema}.nn_version_input AS s JOIN ${schema}.nn_cells(@numbers) AS n ON n.j + 1 = s.raw
    WHERE version = @version ORDER BY s.j FOR XML PATH('')));
END;
GO

-- The row is a JSON object, such as FOR JSON PATH, WITHOUT_ARRAY_WRAPPER, INCLUDE_NULL_VALUES makes.
CREATE FUNCTION ${schema}.nn_predict_row(@model NVARCHAR(MAX), @json NVARCHAR(MAX))
RETURNS @answer TABLE (prediction NVARCHAR(MAX) ${binary}, probability FLOAT) AS
BEGIN
  DECLARE @version INT = ${schema}.nn_published(@model, 'table'), @unused INT, @missing NVARCHAR(MAX), @numbers NVARCHAR(MAX);
  DECLARE @given TABLE (first INT, name NVARCHAR(MAX), kind VARCHAR(20), width INT, categories NVARCHAR(MAX), present BIT, content NVARCHAR(MAX));
  DECLARE @examples ${schema}.nn_matrices;
  IF COALESCE(ISJSON(@json), 0) = 0 OR LEFT(LTRIM(@json), 1) = N'[' SET @unused = ${schema}.nn_fail(N'the row must be a JSON object');
  INSERT INTO @given
  SELECT first, column_name, kind, width, categories, present, content
  FROM ${schema}.nn_version_feature
  OUTER APPLY (SELECT TOP (1) 1 AS present, content FROM ${schema}.nn_members(@json) WHERE LOWER(name) = LOWER(column_name)
               ORDER BY CASE WHEN name = column_name THEN 0 ELSE 1 END) AS found
  WHERE version = @version AND kind <> 'unused';
  SET @missing = (SELECT TOP (1) name FROM @given WHERE present IS NULL ORDER BY first);
  IF @missing IS NOT NULL SET @unused = ${schema}.nn_fail(CONCAT(N'the row has no column "', @missing, N'"'));
  SET @numbers = REPLACE(${schema}.nn_joined((
    SELECT CASE kind WHEN 'number' THEN '[' + ${schema}.nn_numeral(${schema}.nn_number(content)) + ']'
                     WHEN 'category' THEN '[' + ${schema}.nn_numeral(${schema}.nn_category(content, categories)) + ']'
                     WHEN 'moment' THEN ${schema}.nn_calendar(${schema}.nn_epoch(content))
                     ELSE ${schema}.nn_elements(content, width) END AS c
    FROM @given ORDER BY first FOR XML PATH(''))), N'][', N',');
  INSERT INTO @examples SELECT 'input', 0, j, value FROM ${schema}.nn_cells(${schema}.nn_encode(@version, @numbers));
  INSERT INTO @answer
  SELECT TOP (1) COALESCE(label, ${schema}.nn_numeral(target_center + target_scale * value)), CASE task WHEN 'classify' THEN value END
  FROM ${schema}.nn_apply(@version, 0, @examples)
  JOIN ${schema}.nn_version AS v ON v.version = @version
  LEFT JOIN ${schema}.nn_version_label AS l ON l.version = @version AND id = j
  WHERE name = 'prediction' ORDER BY value DESC, j;
  SET @version = ${schema}.nn_outlasted(@version);
  RETURN;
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
