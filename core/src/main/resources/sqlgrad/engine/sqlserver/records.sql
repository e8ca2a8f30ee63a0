-- Copies a source's rows into the caller's #record, with their keys and their place in key order.
CREATE PROCEDURE ${schema}.nn_read_records @source NVARCHAR(600), @content_column NVARCHAR(128), @label_column NVARCHAR(128) AS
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
    SELECT TOP (1) @k = c.column_id, @column = c.name
    FROM sys.indexes AS x
    JOIN sys.index_columns AS part ON part.object_id = x.object_id AND part.index_id = x.index_id
    JOIN sys.columns AS c ON c.object_id = x.object_id AND c.column_id = part.column_id
    WHERE x.object_id = @object AND x.is_primary_key = 1 AND c.column_id > @k ORDER BY c.column_id;
    IF @column IS NULL BREAK;
    SELECT @key = COALESCE(@key + N', '':'', ', N'') + QUOTENAME(@column), @order = COALESCE(@order + N', ', N'') + QUOTENAME(@column);
  END;

  DECLARE @content NVARCHAR(MAX) = CONCAT(N'CAST(', QUOTENAME(@content_column), N' AS NVARCHAR(MAX)) ${binary}');
  DECLARE @label NVARCHAR(MAX) = CONCAT(N'CAST(', COALESCE(QUOTENAME(@label_column), N'NULL'), N' AS NVARCHAR(MAX)) ${binary}');
  DECLARE @statement NVARCHAR(MAX) = CONCAT(
    N'INSERT INTO #record (place, row_key, content, answer, split) SELECT ROW_NUMBER() OVER (ORDER BY ', COALESCE(@order, @content + N', ' + @label), N'), ',
    COALESCE(N'CONCAT(' + @key + N', '''')', N'NULL'), N', ', @content, N', ', @label, N', ''train'' FROM ',
    QUOTENAME(OBJECT_SCHEMA_NAME(@object)), N'.', QUOTENAME(OBJECT_NAME(@object)));
  EXEC sp_executesql @statement;
  UPDATE #record SET row_key = place WHERE row_key IS NULL;
END;
GO

-- Fills the caller's #token from its #record, and keeps only the records that have some. SQL statements
-- of one shape count once, so that repeats neither slow training nor drown the rest.
CREATE PROCEDURE ${schema}.nn_read_tokens @tokenizer VARCHAR(20) AS
BEGIN
  IF @tokenizer = 'sql'
  BEGIN
    DELETE FROM #record WHERE place NOT IN (SELECT MIN(place) FROM #record GROUP BY content + N'.');
    UPDATE #record SET row_key = place;
  END;
  INSERT INTO #token SELECT place, pos, token FROM #record CROSS APPLY ${schema}.nn_tokens(content, @tokenizer);
  DELETE FROM #record WHERE place NOT IN (SELECT place FROM #token);
  IF @tokenizer = 'sql'
  BEGIN
    CREATE TABLE #numbered (place INT, pos INT, id INT, PRIMARY KEY (place, pos));
    INSERT INTO #numbered SELECT place, pos, DENSE_RANK() OVER (ORDER BY token + N'.') FROM #token;
    DELETE FROM #record WHERE place NOT IN (
      SELECT MIN(place)
      FROM (SELECT place, ${schema}.nn_joined((SELECT CONCAT(id, ' ') AS c FROM #numbered WHERE place = r.place ORDER BY pos FOR XML PATH(''))) AS shape
            FROM #record AS r) AS shapes
      GROUP BY shape);
    DELETE FROM #token WHERE place NOT IN (SELECT place FROM #record);
  END;
END;
GO

-- Adds each token of the caller's #record, and each end, to its #example with the ids that come before.
CREATE PROCEDURE ${schema}.nn_window_examples @version INT AS
BEGIN
  DECLARE @context INT = (SELECT inputs FROM ${schema}.nn_version_layer WHERE version = @version AND layer = 0);
  CREATE TABLE #id (place INT, pos INT, id INT, PRIMARY KEY (place, pos));
  INSERT INTO #id
  SELECT place, pos, COALESCE(id, 2) FROM #token LEFT JOIN ${schema}.nn_version_label ON version = @version AND label + N'.' = token + N'.'
  UNION ALL
  SELECT place, MAX(pos) + 1, 1 FROM #token GROUP BY place;

  -- Each id takes six characters, so a window is a piece of its document's text.
  UPDATE #record
  SET content = REPLICATE(CAST(N'    0,' AS NVARCHAR(MAX)), @context)
    + ${schema}.nn_joined((SELECT RIGHT(CONCAT('     ', id, ','), 6) AS c FROM #id WHERE place = #record.place ORDER BY pos FOR XML PATH('')));
  INSERT INTO #example (place, pos, input, target)
  SELECT r.place, pos, N'[' + SUBSTRING(content, 6 * pos - 5, 6 * @context - 1) + N']', id FROM #record AS r JOIN #id AS t ON t.place = r.place;
END;
GO

-- The same for labelled vectors. A first training sets the scale, and takes the labels that it sees if
-- they are as many as the classes.
CREATE PROCEDURE ${schema}.nn_vector_examples @version INT, @column NVARCHAR(128) AS
BEGIN
  DECLARE @inputs INT, @classes INT, @steps BIGINT, @scale FLOAT, @unsound INT, @fault NVARCHAR(2000);
  SELECT @inputs = inputs FROM ${schema}.nn_version_layer WHERE version = @version AND layer = 1;
  SELECT @classes = COUNT(*) FROM ${schema}.nn_version_label WHERE version = @version;
  SELECT @steps = steps FROM ${schema}.nn_version WHERE version = @version;
  SELECT @scale = MAX(CASE split WHEN 'train' THEN largest END), @unsound = SUM(CASE WHEN cells = @inputs AND numbers = @inputs THEN 0 ELSE 1 END)
  FROM #record CROSS APPLY (
    SELECT COUNT(*) AS cells, SUM(CASE WHEN value IS NULL THEN 0 ELSE 1 END) AS numbers, MAX(ABS(COALESCE(value, 0))) AS largest
    FROM ${schema}.nn_elements(CASE WHEN ISJSON(content) = 1 THEN content ELSE N'[]' END)) AS measured;
  IF @unsound > 0 SET @fault = CONCAT(N'column "', @column, N'" is not a JSON array of ', @inputs, N' numbers in ', @unsound, N' of its rows');
  EXEC ${schema}.nn_refuse @fault;

  IF @steps = 0
    UPDATE ${schema}.nn_version SET input_scale = COALESCE(NULLIF(@scale, 0), 1) WHERE version = @version;
  IF @steps = 0 AND @classes = (SELECT COUNT(DISTINCT answer + N'.') FROM #record WHERE split = 'train')
  BEGIN
    DELETE FROM ${schema}.nn_version_label WHERE version = @version;
    INSERT INTO ${schema}.nn_version_label
    SELECT @version, ROW_NUMBER() OVER (ORDER BY TRY_CAST(MIN(answer) AS FLOAT), MIN(answer) + NCHAR(1)) - 1, MIN(answer), COUNT(*)
    FROM #record WHERE split = 'train' GROUP BY answer + N'.';
  END;
  SELECT TOP (1) @fault = CONCAT(N'the model has ', @classes, N' classes, and "', answer, N'" is not one of them')
  FROM #record WHERE split = 'train' AND answer + N'.' NOT IN (SELECT label + N'.' FROM ${schema}.nn_version_label WHERE version = @version);
  EXEC ${schema}.nn_refuse @fault;

  INSERT INTO #example (place, pos, input, target)
  SELECT place, 1, content, id FROM #record JOIN ${schema}.nn_version_label ON version = @version AND label + N'.' = answer + N'.';
END;
GO
