CREATE FUNCTION ${schema}.nn_column_type(@object INT, @column NVARCHAR(128)) RETURNS VARCHAR(20) AS
BEGIN
  RETURN (SELECT CASE TYPE_NAME(system_type_id)
    ${types}
    ELSE 'nested' END FROM sys.columns WHERE object_id = @object AND name = @column);
END;
GO

-- The expression that reads a column as text, as the commands do.
CREATE FUNCTION ${schema}.nn_text_expression(@object INT, @column NVARCHAR(128)) RETURNS NVARCHAR(MAX) AS
BEGIN
  RETURN REPLACE(CASE COALESCE(${schema}.nn_column_type(@object, @column), 'text')
    ${as_text}
  END, N'?', COALESCE(QUOTENAME(@column), N'NULL'));
END;
GO

-- Copies a source into the caller's #source and #columns. A version reads one column, and perhaps a label.
CREATE PROCEDURE ${schema}.nn_read_source @version INT, @title NVARCHAR(600) AS
BEGIN
  DECLARE @object INT = OBJECT_ID(@title), @input NVARCHAR(128), @target NVARCHAR(128), @key NVARCHAR(MAX), @order NVARCHAR(MAX), @column NVARCHAR(128), @k INT = 0;
  SELECT @input = input_column, @target = target_column FROM ${schema}.nn_version WHERE version = @version;
  DECLARE @type VARCHAR(20) = ${schema}.nn_column_type(@object, @target), @fault NVARCHAR(2000) = CASE
    WHEN @object IS NULL THEN CONCAT(N'there is no table or view ', @title)
    WHEN ${schema}.nn_column_type(@object, @input) IS NULL THEN CONCAT(@title, N' has no column "', @input, N'"')
    WHEN @target IS NOT NULL AND ${schema}.nn_column_type(@object, @target) IS NULL THEN CONCAT(@title, N' has no column "', @target, N'"') END;
  EXEC ${schema}.nn_refuse @fault;
  INSERT INTO #columns VALUES (@target, @type);
  WHILE 1 = 1
  BEGIN
    SET @column = NULL;
    SELECT TOP (1) @k = column_id, @column = name FROM (
      ${key}
    ) AS parts WHERE column_id > @k ORDER BY column_id;
    IF @column IS NULL BREAK;
    SELECT @key = COALESCE(@key + N', '':'', ', N'') + ${schema}.nn_text_expression(@object, @column), @order = COALESCE(@order + N', ', N'') + QUOTENAME(@column);
  END;
  DECLARE @content NVARCHAR(MAX) = ${schema}.nn_text_expression(@object, @input), @label NVARCHAR(MAX) = ${schema}.nn_text_expression(@object, @target);
  -- Without a label column the label is a constant, which a window cannot be ordered by.
  SET @order = COALESCE(@order, @content + CASE WHEN @target IS NULL THEN N'' ELSE N', ' + @label END);
  DECLARE @statement NVARCHAR(MAX) = CONCAT(
    N'INSERT INTO #given SELECT ROW_NUMBER() OVER (ORDER BY ', @order, N'), ', COALESCE(N'CONCAT(' + @key + N', '''')', N'NULL'), N', ', @content, N', ', @label,
    N' FROM ', QUOTENAME(OBJECT_SCHEMA_NAME(@object)), N'.', QUOTENAME(OBJECT_NAME(@object)));
  CREATE TABLE #given (place INT PRIMARY KEY, key NVARCHAR(MAX) ${binary}, content NVARCHAR(MAX) ${binary}, answer NVARCHAR(MAX) ${binary});
  EXEC sys.sp_executesql @statement;
  INSERT INTO #source
  SELECT COALESCE(key, CONCAT(digest, '#', ROW_NUMBER() OVER (PARTITION BY digest ORDER BY place))), place, 0,
         CASE @type WHEN 'number' THEN TRY_CAST(answer AS FLOAT) END, answer, content, content, ${schema}.nn_fingerprint(CONCAT(content, answer))
  FROM (
    SELECT *, CASE WHEN key IS NOT NULL THEN NULL
                   WHEN @target IS NULL THEN ${schema}.nn_sha256(content)
                   WHEN @type = 'number' THEN CONCAT(${schema}.nn_digest(content), ':', ${schema}.nn_digest(N'[' + answer + N']'))
                   ELSE CONCAT(${schema}.nn_digest(content), ':', ${schema}.nn_sha256(answer)) END AS digest
    FROM #given) AS digested;
END;
GO
