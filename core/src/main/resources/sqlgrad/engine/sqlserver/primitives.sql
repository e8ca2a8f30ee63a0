-- A function cannot throw, but a failed cast quotes its text.
CREATE FUNCTION ${schema}.nn_fail(@message NVARCHAR(400)) RETURNS INT AS
BEGIN
  RETURN CAST(@message AS INT);
END;
GO

CREATE PROCEDURE ${schema}.nn_refuse @message NVARCHAR(2000) AS
BEGIN
  SET @message = REPLACE(@message, N'%', N'%%');
  IF @message IS NOT NULL THROW 50000, @message, 1;
END;
GO

-- Uniform in (0, 1), from 52 bits of SHA-256: for an ASCII key, the same number on every engine.
CREATE FUNCTION ${schema}.nn_random(@seed BIGINT, @key NVARCHAR(4000)) RETURNS FLOAT AS
BEGIN
  RETURN ${random};
END;
GO

-- The version that a name points to. Comparisons ignore trailing spaces, so here and wherever tokens
-- or labels are compared, a dot is put after both sides.
CREATE FUNCTION ${schema}.nn_published(@name NVARCHAR(MAX), @wanted_task VARCHAR(20)) RETURNS INT AS
BEGIN
  DECLARE @version INT, @task VARCHAR(20);
  SELECT @version = v.version, @task = task
  FROM ${schema}.nn_name AS n JOIN ${schema}.nn_version AS v ON v.version = n.version
  WHERE n.model + N'.' = @name + N'.';
  IF @version IS NULL
    RETURN ${schema}.nn_fail(CONCAT(N'there is no model "', @name, N'"'));
  IF @wanted_task <> @task
    RETURN ${schema}.nn_fail(CONCAT(N'model "', @name, N'" is not a ', CASE @wanted_task WHEN 'language' THEN N'language model' ELSE N'classifier' END));
  RETURN @version;
END;
GO

-- The elements of a JSON array, from 0. One that is no number is NULL.
CREATE FUNCTION ${schema}.nn_elements(@vector NVARCHAR(MAX)) RETURNS TABLE AS RETURN
  SELECT CAST([key] AS INT) AS j, CASE WHEN type = 2 THEN CAST(value AS FLOAT) END AS value FROM OPENJSON(@vector);
GO
