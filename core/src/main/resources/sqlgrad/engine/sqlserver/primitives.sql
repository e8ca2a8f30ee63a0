-- A function cannot throw, but a failed cast quotes its text.
CREATE FUNCTION ${schema}.nn_fail(@message NVARCHAR(1000)) RETURNS INT AS
BEGIN
  DECLARE @unused TABLE (n INT); -- With this, no later server inlines the cast and runs it early.
  RETURN CAST(N'sqlgrad: ' + @message AS INT);
END;
GO

CREATE PROCEDURE ${schema}.nn_refuse @message NVARCHAR(2000) AS
BEGIN
  SET @message = REPLACE(@message, N'%', N'%%');
  IF @message IS NOT NULL THROW 50000, @message, 1;
END;
GO

CREATE FUNCTION ${schema}.nn_range(@low INT, @high INT) RETURNS TABLE AS RETURN
  SELECT @low + n AS n FROM ${schema}.nn_series WHERE n <= @high - @low;
GO

-- The version that a name points to. Comparisons ignore trailing spaces, so here and wherever tokens
-- or labels are compared, a character is put after both sides.
CREATE FUNCTION ${schema}.nn_published(@name NVARCHAR(MAX), @wanted_task VARCHAR(20)) RETURNS INT AS
BEGIN
  DECLARE @version INT, @task VARCHAR(20);
  SELECT @version = v.version, @task = task
  FROM ${schema}.nn_name AS n JOIN ${schema}.nn_version AS v ON v.version = n.version
  WHERE n.model = @name AND n.model + N'.' = @name + N'.';
  IF @version IS NULL
    RETURN ${schema}.nn_fail(CASE WHEN EXISTS (SELECT 1 FROM ${schema}.nn_name WHERE model + N'.' = @name + N'.')
      THEN CONCAT(N'model "', @name, N'" has not finished training. If it was interrupted, use sqlgrad train --resume')
      ELSE CONCAT(N'there is no model "', @name, N'"') END);
  IF @wanted_task <> @task AND NOT (@wanted_task = 'table' AND @task <> 'language')
    RETURN ${schema}.nn_fail(CONCAT(N'model "', @name, N'" is ', CASE
      WHEN @wanted_task = 'language' THEN N'not a language model'
      WHEN @task = 'language' THEN N'a language model'
      ELSE N'a regressor; use nn_predict_row' END));
  RETURN @version;
END;
GO

-- Without snapshot isolation, two replacements can delete a version under its reader, who asks this last.
CREATE FUNCTION ${schema}.nn_outlasted(@version INT) RETURNS INT AS
BEGIN
  IF EXISTS (SELECT 1 FROM ${schema}.nn_version WHERE version = @version) RETURN @version;
  RETURN ${schema}.nn_fail(N'the model was dropped, or replaced twice, while it was being read');
END;
GO

CREATE FUNCTION ${schema}.nn_clamp(@x FLOAT, @lowest FLOAT, @highest FLOAT) RETURNS FLOAT AS
BEGIN
  SET @x = CASE WHEN @x > @lowest THEN @x ELSE @lowest END;
  RETURN CASE WHEN @x > @highest THEN @highest ELSE @x END;
END;
GO

-- A number for people to read, with commas between its thousands. FORMAT would need the CLR.
CREATE FUNCTION ${schema}.nn_formatted(@x FLOAT, @digits INT) RETURNS VARCHAR(60) AS
BEGIN
  DECLARE @text VARCHAR(60) = CAST(TRY_CAST(ROUND(@x, @digits) AS DECIMAL(38, 6)) AS VARCHAR(60));
  DECLARE @at INT = CHARINDEX('.', @text);
  SET @text = LEFT(@text, CASE @digits WHEN 0 THEN @at - 1 ELSE @at + @digits END);
  WHILE @at > CASE WHEN @x < 0 THEN 5 ELSE 4 END
  BEGIN
    SET @at -= 3;
    SET @text = STUFF(@text, @at, 0, ',');
  END;
  RETURN @text;
END;
GO
