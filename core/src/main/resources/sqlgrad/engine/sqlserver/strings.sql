-- Text as it stands between JSON's quotes, with nothing left that FOR XML would write as a named entity.
CREATE FUNCTION ${schema}.nn_escaped(@text NVARCHAR(MAX)) RETURNS NVARCHAR(MAX) AS
BEGIN
  DECLARE @code INT = 1, @u NVARCHAR(4) = NCHAR(92) + N'u00';
  SET @text = REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(${text},
    NCHAR(92), @u + N'5c'), N'"', @u + N'22'), N'&', @u + N'26'), N'<', @u + N'3c'), N'>', @u + N'3e');
  WHILE @code < 32 AND ISJSON(N'["' + @text + N'"]') = 0
  BEGIN
    SET @text = REPLACE(${text}, NCHAR(@code), CONCAT(@u, @code / 16, SUBSTRING('0123456789abcdef', @code % 16 + 1, 1)));
    SET @code += 1;
  END;
  RETURN @text;
END;
GO

CREATE FUNCTION ${schema}.nn_hex(@digits VARCHAR(8)) RETURNS INT AS
BEGIN
  SET @digits = RIGHT('00000000' + LOWER(@digits), 8);
  RETURN (SELECT SUM((CHARINDEX(SUBSTRING(@digits, 8 - n, 1), '0123456789abcdef') - 1) * POWER(16, n)) FROM ${schema}.nn_series WHERE n < 8);
END;
GO

-- The character of a code point. In most collations, NCHAR gives NULL for one that needs a surrogate pair.
CREATE FUNCTION ${schema}.nn_character(@code INT) RETURNS NVARCHAR(2) AS
BEGIN
  IF NCHAR(@code) IS NOT NULL RETURN NCHAR(@code);
  RETURN NCHAR(55296 + (@code - 65536) / 1024) + NCHAR(56320 + @code % 1024);
END;
GO

-- The reverse of nn_escaped, for any escape of JSON. The one for a backslash is undone last.
CREATE FUNCTION ${schema}.nn_unescaped(@text NVARCHAR(MAX)) RETURNS NVARCHAR(MAX) AS
BEGIN
  DECLARE @slash NCHAR(1) = NCHAR(92), @at INT, @escape NVARCHAR(12), @code INT, @plain NVARCHAR(6);
  SET @text = REPLACE(REPLACE(${text}, @slash + @slash, @slash + N'u005c'), @slash + N'u005C', @slash + N'u005c');
  SET @at = CHARINDEX(@slash, ${text});
  WHILE @at > 0
  BEGIN
    SET @escape = SUBSTRING(${text}, @at, CASE UNICODE(SUBSTRING(${text}, @at + 1, 1)) WHEN 117 THEN 6 ELSE 2 END);
    SET @code = CASE RIGHT(LEFT(@escape, 2), 1) WHEN N'u' THEN ${schema}.nn_hex(RIGHT(@escape, 4))
      WHEN N'b' THEN 8 WHEN N't' THEN 9 WHEN N'n' THEN 10 WHEN N'f' THEN 12 WHEN N'r' THEN 13 ELSE UNICODE(RIGHT(@escape, 1)) END;
    IF @code BETWEEN 55296 AND 56319
    BEGIN
      SET @escape = SUBSTRING(${text}, @at, 12);
      SET @code = 65536 + (@code - 55296) * 1024 + ${schema}.nn_hex(RIGHT(@escape, 4)) - 56320;
    END;
    SET @plain = CASE @code WHEN 92 THEN @escape ELSE ${schema}.nn_character(@code) END;
    SET @text = REPLACE(${text}, @escape, @plain);
    SET @at = CHARINDEX(@slash, ${text}, @at + 1);
  END;
  RETURN REPLACE(${text}, @slash + N'u005c', @slash);
END;
GO

-- The members of a JSON array or object as text. Babelfish's OPENJSON leaves escapes in, so it is shown none.
CREATE FUNCTION ${schema}.nn_members(@text NVARCHAR(MAX)) RETURNS TABLE AS RETURN
  SELECT CASE WHEN CHARINDEX(N'~', [key]) = 0 THEN [key] ELSE ${schema}.nn_unescaped(REPLACE([key], N'~', NCHAR(92))) END ${binary} AS name,
         CASE WHEN CHARINDEX(N'~', value) = 0 THEN value
              WHEN type = 1 THEN ${schema}.nn_unescaped(REPLACE(value, N'~', NCHAR(92)))
              ELSE REPLACE(value, N'~', NCHAR(92)) END ${binary} AS content, type
  FROM OPENJSON(REPLACE(REPLACE(REPLACE(REPLACE(${text},
    N'~', N'~u007e'), NCHAR(92) + NCHAR(92), N'~u005c'), NCHAR(92) + N'"', N'~u0022'), NCHAR(92), N'~'));
GO

CREATE FUNCTION ${schema}.nn_quoted(@text NVARCHAR(MAX)) RETURNS NVARCHAR(MAX) AS
BEGIN
  RETURN N'"' + ${schema}.nn_escaped(@text) + N'"';
END;
GO
