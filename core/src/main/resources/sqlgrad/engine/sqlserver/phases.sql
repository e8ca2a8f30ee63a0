-- A member of a JSON object after a comma, or nothing for an argument that is NULL.
CREATE FUNCTION ${schema}.nn_given(@name VARCHAR(40), @value NVARCHAR(MAX)) RETURNS NVARCHAR(MAX) AS
BEGIN
  RETURN COALESCE(N',"' + @name + N'":' + ${schema}.nn_quoted(@value), N'');
END;
GO

CREATE FUNCTION ${schema}.nn_given_number(@name VARCHAR(40), @value FLOAT) RETURNS NVARCHAR(MAX) AS
BEGIN
  RETURN ${schema}.nn_given(@name, NULLIF(${schema}.nn_numeral(@value), 'null'));
END;
GO

CREATE FUNCTION ${schema}.nn_option_value(@version INT, @name VARCHAR(40)) RETURNS NVARCHAR(MAX) AS
BEGIN
  RETURN (SELECT value FROM ${schema}.nn_version_option WHERE version = @version AND name = @name AND place = 0);
END;
GO

-- Raises or prints a shared message, which names options as the command line does.
CREATE PROCEDURE ${schema}.nn_say @message NVARCHAR(2000), @is_error BIT AS
BEGIN
  SET @message = ${as_arguments};
  IF @is_error = 1
    EXEC ${schema}.nn_refuse @message;
  ELSE IF @message IS NOT NULL
    RAISERROR ('%s', 0, 1, @message) WITH NOWAIT;
END;
GO

${procedures}
