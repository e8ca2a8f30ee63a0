-- An array is JSON. These are the elements of one, from 0; what is no number is NULL.
CREATE FUNCTION ${schema}.nn_cells(@vector NVARCHAR(MAX)) RETURNS TABLE AS RETURN
  SELECT CAST([key] AS INT) AS j, CASE WHEN type = 2 THEN CAST(value AS FLOAT) END AS value FROM OPENJSON(@vector);
GO

-- A number in JSON. A cast gives six digits, and style 3 gives all seventeen.
CREATE FUNCTION ${schema}.nn_numeral(@x FLOAT) RETURNS VARCHAR(30) AS
BEGIN
  RETURN CASE WHEN @x IS NULL THEN 'null'
              WHEN CAST(CAST(@x AS VARCHAR(30)) AS FLOAT) = @x THEN CAST(@x AS VARCHAR(30))
              ELSE CONVERT(VARCHAR(30), @x, 3) END;
END;
GO

-- FOR XML is how SQL Server 2016 joins text. This takes the tags off a column that is named c, and decodes
-- the character references that stand for a lone space, a control character or an emoji.
CREATE FUNCTION ${schema}.nn_joined(@text NVARCHAR(MAX)) RETURNS NVARCHAR(MAX) AS
BEGIN
  DECLARE @at INT = CHARINDEX(N'&#x', ${text}), @digits VARCHAR(8);
  WHILE @at > 0
  BEGIN
    SET @digits = SUBSTRING(${text}, @at + 3, CHARINDEX(N';', ${text}, @at) - @at - 3);
    SET @text = REPLACE(${text}, N'&#x' + @digits + N';', ${schema}.nn_character(${schema}.nn_hex(@digits)));
    SET @at = CHARINDEX(N'&#x', ${text}, @at + 1);
  END;
  RETURN REPLACE(REPLACE(${text}, N'<c>', N''), N'</c>', N'');
END;
GO

-- The array of such a column, each of whose values begins with a comma.
CREATE FUNCTION ${schema}.nn_array(@xml NVARCHAR(MAX)) RETURNS NVARCHAR(MAX) AS
BEGIN
  RETURN CONCAT(N'[', SUBSTRING(${schema}.nn_joined(@xml), 2, 2000000000), N']');
END;
GO

CREATE FUNCTION ${schema}.nn_width(@array NVARCHAR(MAX)) RETURNS INT AS
BEGIN
  IF @array IS NULL OR LEFT(LTRIM(@array), 1) <> N'[' RETURN NULL;
  IF ISJSON(@array) = 0 RETURN NULL;
  RETURN (SELECT COUNT(*) FROM OPENJSON(@array));
END;
GO

CREATE FUNCTION ${schema}.nn_is_vector(@text NVARCHAR(MAX)) RETURNS INT AS
BEGIN
  IF ${schema}.nn_width(@text) IS NULL RETURN 0;
  RETURN CASE WHEN EXISTS (SELECT 1 FROM OPENJSON(@text) WHERE type NOT IN (0, 2)) THEN 0 ELSE 1 END;
END;
GO

-- The largest absolute value, but at least a bound; above 1e300 unless every element is a number.
CREATE FUNCTION ${schema}.nn_magnitude(@vector NVARCHAR(MAX), @bound FLOAT) RETURNS FLOAT AS
BEGIN
  IF ${schema}.nn_width(@vector) IS NULL RETURN @bound;
  RETURN (SELECT CASE WHEN COUNT(value) < COUNT(*) THEN 1e308 WHEN MAX(ABS(value)) > @bound THEN MAX(ABS(value)) ELSE @bound END
          FROM ${schema}.nn_cells(@vector));
END;
GO

-- A vector over its scale.
CREATE FUNCTION ${schema}.nn_checked_vector(@vector NVARCHAR(MAX), @width INT, @divisor FLOAT, @description NVARCHAR(800)) RETURNS NVARCHAR(MAX) AS
BEGIN
  IF COALESCE(${schema}.nn_width(@vector), -1) <> @width OR ${schema}.nn_magnitude(@vector, 0) > 1e300
    RETURN ${schema}.nn_fail(CONCAT(@description, N' holds a vector that is not ', @width, N' finite numbers'));
  IF @divisor = 1 RETURN @vector;
  RETURN ${schema}.nn_array((
    SELECT ',' + CASE value WHEN 0 THEN '0' ELSE ${schema}.nn_numeral(value / @divisor) END AS c
    FROM ${schema}.nn_cells(@vector) ORDER BY j FOR XML PATH('')));
END;
GO

-- The index of the largest element, from 0. A tie goes to the lowest.
CREATE FUNCTION ${schema}.nn_best(@vector NVARCHAR(MAX)) RETURNS INT AS
BEGIN
  RETURN (SELECT TOP (1) j FROM ${schema}.nn_cells(@vector) ORDER BY value DESC, j);
END;
GO

-- The id of the predicted class. Of two, one may have a threshold.
CREATE FUNCTION ${schema}.nn_decide(@probabilities NVARCHAR(MAX), @class INT, @threshold FLOAT) RETURNS INT AS
BEGIN
  IF @class IS NULL RETURN ${schema}.nn_best(@probabilities);
  RETURN (SELECT CASE WHEN value >= @threshold THEN @class ELSE 1 - @class END FROM ${schema}.nn_cells(@probabilities) WHERE j = @class);
END;
GO
