CREATE FUNCTION ${schema}.nn_label_type(@object INT, @column NVARCHAR(128)) RETURNS VARCHAR(20) AS
BEGIN
  DECLARE @type NVARCHAR(128) = (SELECT TYPE_NAME(system_type_id) FROM sys.columns WHERE object_id = @object AND name = @column);
  RETURN CASE WHEN @type = 'bit' THEN 'boolean'
              WHEN @type IN ('tinyint', 'smallint', 'int', 'bigint', 'decimal', 'numeric', 'real', 'float', 'money', 'smallmoney') THEN 'float8'
              ELSE 'varchar' END;
END;
GO

-- The expression that reads a column as text, as the commands do.
CREATE FUNCTION ${schema}.nn_text_expression(@object INT, @column NVARCHAR(128)) RETURNS NVARCHAR(MAX) AS
BEGIN
  DECLARE @type NVARCHAR(128) = (SELECT TYPE_NAME(system_type_id) FROM sys.columns WHERE object_id = @object AND name = @column);
  RETURN REPLACE(CASE
    WHEN ${schema}.nn_label_type(@object, @column) = 'float8' THEN ${number_text}
    WHEN @type = 'bit' THEN ${boolean_text}
    WHEN @type IN ('date', 'datetime', 'datetime2', 'smalldatetime', 'datetimeoffset') THEN ${moment_text}
    WHEN @type IN ('binary', 'varbinary', 'image', 'timestamp') THEN ${binary_text}
    WHEN @type = 'uniqueidentifier' THEN ${other_text}
    ELSE ${plain_text} END, N'?', COALESCE(QUOTENAME(@column), N'NULL'));
END;
GO

-- Copies a source's usable rows into the caller's #record. With a tokenizer, the content is their tokens.
CREATE PROCEDURE ${schema}.nn_read_records
  @source NVARCHAR(600), @content_column NVARCHAR(128), @label_column NVARCHAR(128), @tokenizer VARCHAR(20)
AS
BEGIN
  DECLARE @object INT = OBJECT_ID(@source), @key NVARCHAR(MAX), @order NVARCHAR(MAX), @column NVARCHAR(128), @k INT = 0;
  DECLARE @fault NVARCHAR(2000) = CASE
    WHEN @object IS NULL THEN CONCAT(N'there is no table or view ', @source)
    WHEN NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = @object AND name = @content_column)
      THEN CONCAT(@source, N' has no column "', @content_column, N'"')
    WHEN @label_column IS NOT NULL AND NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = @object AND name = @label_column)
      THEN CONCAT(@source, N' has no column "', @label_column, N'"') END;
  EXEC ${schema}.nn_refuse @fault;

  WHILE 1 = 1
  BEGIN
    SET @column = NULL;
    SELECT TOP (1) @k = column_id, @column = name FROM (
      ${key}
    ) AS parts WHERE column_id > @k ORDER BY column_id;
    IF @column IS NULL BREAK;
    SELECT @key = COALESCE(@key + N', '':'', ', N'') + ${schema}.nn_text_expression(@object, @column),
           @order = COALESCE(@order + N', ', N'') + QUOTENAME(@column);
  END;

  DECLARE @type VARCHAR(20) = ${schema}.nn_label_type(@object, @label_column);
  DECLARE @content NVARCHAR(MAX) = ${schema}.nn_text_expression(@object, @content_column);
  DECLARE @label NVARCHAR(MAX) = ${schema}.nn_text_expression(@object, @label_column);
  -- Without a label column the label is a constant, which a window cannot be ordered by.
  SET @order = COALESCE(@order, @content + CASE WHEN @label_column IS NULL THEN N'' ELSE N', ' + @label END);
  DECLARE @statement NVARCHAR(MAX) = CONCAT(
    N'INSERT INTO #source SELECT ROW_NUMBER() OVER (ORDER BY ', @order, N'), ',
    COALESCE(N'CONCAT(' + @key + N', '''')', N'NULL'), N', ', @content, N', ', @label, N' FROM ',
    QUOTENAME(OBJECT_SCHEMA_NAME(@object)), N'.', QUOTENAME(OBJECT_NAME(@object)));
  CREATE TABLE #source (place INT PRIMARY KEY, key NVARCHAR(MAX) ${binary}, content NVARCHAR(MAX) ${binary}, answer NVARCHAR(MAX) ${binary});
  EXEC sp_executesql @statement;

  IF @tokenizer = 'sql'
    INSERT INTO #record SELECT nn_first, nn_first, 'train', ${schema}.nn_tokens(nn_text, 'sql'), NULL FROM (
      ${shapes}
    ) AS shapes;
  ELSE
    INSERT INTO #record
    SELECT COALESCE(key, CONCAT(digest, '#', ROW_NUMBER() OVER (PARTITION BY digest ORDER BY place))), place, 'train',
           CASE WHEN @tokenizer IS NULL THEN content ELSE ${schema}.nn_tokens(content, @tokenizer) END, answer
    FROM (
      SELECT *, CASE WHEN key IS NOT NULL THEN NULL
                     WHEN @tokenizer IS NOT NULL THEN ${schema}.nn_sha256(content)
                     WHEN @type = 'float8' THEN CONCAT(${schema}.nn_digest(content), ':', ${schema}.nn_digest(N'[' + answer + N']'))
                     ELSE CONCAT(${schema}.nn_digest(content), ':', ${schema}.nn_sha256(answer)) END AS digest
      FROM #source) AS digested;
  DELETE FROM #record WHERE CASE WHEN @tokenizer IS NULL THEN COALESCE(DATALENGTH(answer), 0) ELSE ${schema}.nn_width(content) END = 0;
  IF NOT EXISTS (SELECT 1 FROM #record)
    SET @fault = CONCAT(@source, N' has no row with ', CASE WHEN @tokenizer IS NULL THEN N'a label' ELSE N'any text' END);
  EXEC ${schema}.nn_refuse @fault;
END;
GO

-- A classifier's first training sets its scale, and takes the labels that it sees if they are as many
-- as its classes.
CREATE PROCEDURE ${schema}.nn_fit_vectors @version INT AS
BEGIN
  DECLARE @inputs INT, @classes INT, @steps BIGINT, @scale FLOAT, @positive NVARCHAR(MAX), @type VARCHAR(20);
  DECLARE @described NVARCHAR(800), @fault NVARCHAR(2000);
  DECLARE @measured TABLE (fault INT, width INT, scale FLOAT);
  SELECT @inputs = inputs FROM ${schema}.nn_version_layer WHERE version = @version AND layer = 1;
  SELECT @classes = COUNT(*) FROM ${schema}.nn_version_label WHERE version = @version;
  SELECT @steps = steps, @described = CONCAT(N'column "', input_column, N'" of ', source), @positive = positive,
         @type = ${schema}.nn_label_type(OBJECT_ID(source), target_column)
  FROM ${schema}.nn_version WHERE version = @version;
  INSERT INTO @measured
  ${measure};

  IF (SELECT COUNT(DISTINCT answer + N'.') FROM #record WHERE split = 'train') < 2
    SELECT @fault = CONCAT(N'column "', target_column, N'" of ', source, N' has only one value in the training rows, so there is nothing to learn')
    FROM ${schema}.nn_version WHERE version = @version;
  EXEC ${schema}.nn_refuse @fault;
  IF @steps = 0 AND @classes = (SELECT COUNT(DISTINCT answer + N'.') FROM #record WHERE split = 'train')
  BEGIN
    DELETE FROM ${schema}.nn_version_label WHERE version = @version;
    INSERT INTO ${schema}.nn_version_label
    SELECT @version, ROW_NUMBER() OVER (ORDER BY CASE @type WHEN 'float8' THEN TRY_CAST(MIN(answer) AS FLOAT) END, answer COLLATE "C") - 1, MIN(answer), COUNT(*)
    FROM #record WHERE split = 'train' GROUP BY answer COLLATE "C";
  END;
  SELECT TOP (1) @fault = CONCAT(N'the model has ', @classes, N' classes, and "', answer, N'" is not one of them')
  FROM #record WHERE split = 'train' AND answer + N'.' NOT IN (SELECT label + N'.' FROM ${schema}.nn_version_label WHERE version = @version);
  EXEC ${schema}.nn_refuse @fault;

  SELECT @scale = CASE @steps WHEN 0 THEN scale ELSE input_scale END FROM @measured, ${schema}.nn_version WHERE version = @version;
  IF @type = 'float8' AND NOT EXISTS (SELECT 1 FROM ${schema}.nn_version_label WHERE version = @version AND label LIKE N'%.%') SET @type = 'bigint';
  UPDATE ${schema}.nn_version
  SET input_scale = @scale, target_type = COALESCE(target_type, @type), positive = (SELECT label FROM (
    ${positive}
  ) AS chosen WHERE applies = 1)
  WHERE version = @version;
  ${vector_feature}
END;
GO
