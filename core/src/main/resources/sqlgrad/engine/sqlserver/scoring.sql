-- A row's predicted label and its probability, or else its value, and all the outputs. A signature says which
-- columns the caller was written for.
CREATE FUNCTION ${schema}.nn_answer(@model NVARCHAR(MAX), @signature BIGINT, @numbers NVARCHAR(MAX), @texts NVARCHAR(MAX), @elements NVARCHAR(MAX))
RETURNS @answer TABLE (nn_label NVARCHAR(MAX) ${binary}, nn_value FLOAT, nn_probability FLOAT, nn_outputs NVARCHAR(MAX), nn_threshold FLOAT) AS
BEGIN
  DECLARE @version INT = ${schema}.nn_published(@model, 'table'), @layer INT = 1, @kind VARCHAR(40), @inputs INT, @units INT, @flow NVARCHAR(MAX);
  IF @signature <> (SELECT signature FROM ${schema}.nn_version WHERE version = @version)
    SET @version = ${schema}.nn_fail(CONCAT(N'model "', @model, N'" has changed since this view was made. Make the view again'));
  SET @flow = ${schema}.nn_inputs(@version, @numbers, @texts, @elements, 0);
  WHILE EXISTS (SELECT 1 FROM ${schema}.nn_version_layer WHERE version = @version AND layer = @layer)
  BEGIN
    SELECT @kind = kind, @inputs = inputs, @units = units FROM ${schema}.nn_sized_layer WHERE version = @version AND layer = @layer;
    ${forward}
    SET @layer += 1;
  END;
  SELECT @kind = loss FROM ${schema}.nn_version WHERE version = @version;
  ${prediction}
  DECLARE @decided INT = (SELECT ${schema}.nn_decide(@flow, threshold_class, threshold) FROM ${schema}.nn_version WHERE version = @version);
  INSERT INTO @answer
  SELECT label, target_center + target_scale * value, value, @flow, threshold
  FROM ${schema}.nn_cells(@flow)
  JOIN ${schema}.nn_version AS v ON v.version = @version
  LEFT JOIN ${schema}.nn_version_label AS l ON l.version = @version AND id = j
  WHERE j = @decided;
  SET @version = ${schema}.nn_outlasted(@version);
  RETURN;
END;
GO

-- The row is a JSON object, such as FOR JSON PATH, WITHOUT_ARRAY_WRAPPER, INCLUDE_NULL_VALUES makes.
CREATE FUNCTION ${schema}.nn_predict_row(@model NVARCHAR(MAX), @json NVARCHAR(MAX))
RETURNS @answer TABLE (prediction NVARCHAR(MAX) ${binary}, probability FLOAT) AS
BEGIN
  DECLARE @version INT = ${schema}.nn_published(@model, 'table'), @unused INT, @missing NVARCHAR(MAX), @texts NVARCHAR(MAX), @elements NVARCHAR(MAX);
  DECLARE @given TABLE (first INT, name NVARCHAR(MAX), kind VARCHAR(20), width INT, present BIT, content NVARCHAR(MAX));
  IF COALESCE(ISJSON(@json), 0) = 0 OR LEFT(LTRIM(@json), 1) = N'['
    SET @unused = ${schema}.nn_fail(N'the row must be a JSON object');
  INSERT INTO @given
  -- With an exponent, no spelling takes a JSON number's point for a mark between thousands.
  SELECT first, column_name, kind, width, present, content + CASE WHEN spelling = 'comma' AND type = 2 AND content NOT LIKE N'%[eE]%' THEN N'e0' ELSE N'' END
  FROM ${schema}.nn_version_feature
  -- Lower case is a column of its own, since an expression takes only one collation.
  CROSS APPLY (SELECT LOWER(column_name ${english}) AS wanted) AS lowered
  OUTER APPLY (SELECT TOP (1) 1 AS present, content, type
               FROM (SELECT name, content, type, LOWER(name ${english}) AS given FROM ${schema}.nn_members(@json)) AS members
               WHERE given ${binary} = wanted ${binary}
               ORDER BY CASE WHEN name = column_name THEN 0 ELSE 1 END) AS found
  WHERE version = @version AND kind <> 'unused';
  SET @missing = (SELECT TOP (1) name FROM @given WHERE present IS NULL ORDER BY first);
  IF @missing IS NOT NULL
    SET @unused = ${schema}.nn_fail(CONCAT(N'the row has no column "', @missing, N'"'));
  SET @texts = ${schema}.nn_array((
    SELECT ',' + COALESCE(${schema}.nn_quoted(content), N'null') AS c FROM @given WHERE kind <> 'vector' ORDER BY first FOR XML PATH('')));
  SET @elements = COALESCE(REPLACE(${schema}.nn_joined((
    SELECT ${schema}.nn_elements(content, width) AS c FROM @given WHERE kind = 'vector' ORDER BY first FOR XML PATH(''))), N'][', N','), N'[]');
  INSERT INTO @answer
  SELECT COALESCE(nn_label, ${schema}.nn_numeral(nn_value)), CASE WHEN nn_label IS NOT NULL THEN nn_probability END
  FROM ${schema}.nn_answer(@model, NULL, N'[]', @texts, @elements);
  RETURN;
END;
GO
