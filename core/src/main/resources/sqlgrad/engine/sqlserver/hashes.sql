-- The bytes of a text in UTF-8, from 1.
CREATE FUNCTION ${schema}.nn_utf8(@text NVARCHAR(MAX)) RETURNS @bytes TABLE (place INT PRIMARY KEY, byte INT) AS
BEGIN
  DECLARE @at INT = 1, @length INT = LEN(${text} + N'.'), @written INT = 0, @code INT, @more INT;
  WHILE @at < @length
  BEGIN
    SET @code = UNICODE(SUBSTRING(${text}, @at, 1));
    IF @code BETWEEN 55296 AND 56319
    BEGIN
      SET @at += 1;
      SET @code = 65536 + (@code - 55296) * 1024 + UNICODE(SUBSTRING(${text}, @at, 1)) - 56320;
    END;
    SET @more = CASE WHEN @code < 128 THEN 0 WHEN @code < 2048 THEN 1 WHEN @code < 65536 THEN 2 ELSE 3 END;
    INSERT INTO @bytes
    SELECT @written + n + 1, CASE WHEN @more = 0 THEN @code
                                  WHEN n = 0 THEN 256 - 128 / POWER(2, @more) + @code / POWER(64, @more)
                                  ELSE 128 + @code / POWER(64, @more - n) % 64 END
    FROM ${schema}.nn_series WHERE n <= @more;
    SELECT @written += @more + 1, @at += 1;
  END;
  RETURN;
END;
GO

-- SHA-256 of a text in UTF-8. VARCHAR is that if the text is ASCII, or if the database says so.
CREATE FUNCTION ${schema}.nn_hash(@text NVARCHAR(MAX)) RETURNS VARBINARY(32) AS
BEGIN
  IF SUBSTRING(HASHBYTES('SHA2_256', CAST(NCHAR(233) AS VARCHAR(2))), 1, 4) = 0x4A99557E
     OR PATINDEX(N'%[^' + NCHAR(1) + N'-' + NCHAR(127) + N']%', ${text}) = 0
    RETURN HASHBYTES('SHA2_256', CAST(@text AS VARCHAR(MAX)));
  DECLARE @bytes TABLE (place INT PRIMARY KEY, byte INT);
  DECLARE @all VARBINARY(MAX) = 0x, @place INT = 1;
  INSERT INTO @bytes SELECT place, byte FROM ${schema}.nn_utf8(@text);
  WHILE EXISTS (SELECT 1 FROM @bytes WHERE place = @place)
    SELECT @all += CAST(byte AS BINARY(1)), @place += 1 FROM @bytes WHERE place = @place;
  RETURN CASE WHEN @text IS NOT NULL THEN HASHBYTES('SHA2_256', @all) END;
END;
GO

CREATE FUNCTION ${schema}.nn_hex_text(@bytes VARBINARY(MAX)) RETURNS VARCHAR(MAX) AS
BEGIN
  IF CONVERT(VARCHAR(2), 0x41, 2) = '41' RETURN LOWER(CONVERT(VARCHAR(MAX), @bytes, 2));
  -- Babelfish ignores that style.
  RETURN ${schema}.nn_joined((
    SELECT SUBSTRING('0123456789abcdef', CAST(SUBSTRING(@bytes, n / 2 + 1, 1) AS INT) / (16 - 15 * (n % 2)) % 16 + 1, 1) AS c
    FROM ${schema}.nn_series WHERE n < 2 * DATALENGTH(@bytes) ORDER BY n FOR XML PATH('')));
END;
GO

CREATE FUNCTION ${schema}.nn_sha256(@text NVARCHAR(MAX)) RETURNS VARCHAR(64) AS
BEGIN
  RETURN ${schema}.nn_hex_text(${schema}.nn_hash(@text));
END;
GO

-- Uniform in (0, 1), from 52 bits of a hash.
CREATE FUNCTION ${schema}.nn_uniform(@hash VARBINARY(32)) RETURNS TABLE AS RETURN
  SELECT (CAST(SUBSTRING(@hash, 1, 7) AS BIGINT) / 16 + CAST(0.5 AS FLOAT)) / 4503599627370496 AS draw;
GO

-- The same number on every engine.
CREATE FUNCTION ${schema}.nn_random(@seed BIGINT, @key NVARCHAR(MAX)) RETURNS FLOAT AS
BEGIN
  DECLARE @hash VARBINARY(32) = ${schema}.nn_hash(CONCAT(@seed, ':', @key));
  RETURN (SELECT draw FROM ${schema}.nn_uniform(@hash));
END;
GO

-- The same for an ASCII key. SQL Server 2016 inlines this, and no scalar function.
CREATE FUNCTION ${schema}.nn_draw(@seed BIGINT, @key VARCHAR(200)) RETURNS TABLE AS RETURN
  SELECT draw FROM ${schema}.nn_uniform(HASHBYTES('SHA2_256', CAST(CONCAT(@seed, ':', @key) AS VARCHAR(240))));
GO

-- Stands in for the key of a row that has none. Integers, so that every engine agrees.
CREATE FUNCTION ${schema}.nn_digest(@vector NVARCHAR(MAX)) RETURNS VARCHAR(40) AS
BEGIN
  IF ${schema}.nn_width(@vector) IS NULL RETURN NULL;
  RETURN (SELECT CAST(SUM(CASE WHEN ABS(value) < 1e9 THEN CAST(FLOOR(value * 1024) AS DECIMAL(20, 0)) * (j + 1) ELSE 0 END) AS VARCHAR(40))
          FROM ${schema}.nn_cells(@vector));
END;
GO

-- Tells arrays apart. Other engines have other values.
CREATE FUNCTION ${schema}.nn_fingerprint(@array NVARCHAR(MAX)) RETURNS BIGINT AS
BEGIN
  RETURN CAST(SUBSTRING(HASHBYTES('SHA2_256', @array), 1, 7) AS BIGINT);
END;
GO

-- The tokens are joined as one JSON string, which is then read. The separator is a JSON escape of six characters.
CREATE FUNCTION ${schema}.nn_separated(@tokens NVARCHAR(MAX), @code NVARCHAR(5)) RETURNS NVARCHAR(MAX) AS
BEGIN
  DECLARE @joined NVARCHAR(MAX) = ${schema}.nn_joined((
    SELECT NCHAR(92) + @code + ${schema}.nn_escaped(content) AS c FROM ${schema}.nn_members(@tokens) ORDER BY CAST(name AS INT) FOR XML PATH('')));
  RETURN ${schema}.nn_unescaped(SUBSTRING(@joined, 7, 2000000000));
END;
GO

CREATE FUNCTION ${schema}.nn_shape(@tokens NVARCHAR(MAX)) RETURNS VARCHAR(64) AS
BEGIN
  RETURN ${schema}.nn_sha256(${schema}.nn_separated(@tokens, N'u001f'));
END;
GO

CREATE FUNCTION ${schema}.nn_spaced(@tokens NVARCHAR(MAX)) RETURNS NVARCHAR(MAX) AS
BEGIN
  RETURN ${schema}.nn_separated(@tokens, N'u0020');
END;
GO
