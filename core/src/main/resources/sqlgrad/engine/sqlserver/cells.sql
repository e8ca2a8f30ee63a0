-- How a cell's text is read. T-SQL has no regular expressions, so these follow encode/read by hand.
CREATE FUNCTION ${schema}.nn_is_mark(@cell NVARCHAR(MAX)) RETURNS BIT AS
BEGIN
  SET @cell = LTRIM(@cell);
  RETURN CASE WHEN ${is_mark} THEN 1 WHEN @cell IS NOT NULL THEN 0 END;
END;
GO

CREATE FUNCTION ${schema}.nn_truth(@cell NVARCHAR(MAX)) RETURNS FLOAT AS
BEGIN
  RETURN ${truth};
END;
GO

-- A text with each digit as a 9, for LIKE.
CREATE FUNCTION ${schema}.nn_nines(@cell NVARCHAR(400)) RETURNS NVARCHAR(400) AS
BEGIN
  RETURN REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(@cell ${binary},
    N'0', N'9'), N'1', N'9'), N'2', N'9'), N'3', N'9'), N'4', N'9'), N'5', N'9'), N'6', N'9'), N'7', N'9'), N'8', N'9');
END;
GO

-- A FLOAT cannot be infinite, so the largest stands in.
CREATE FUNCTION ${schema}.nn_float(@cell NVARCHAR(400)) RETURNS FLOAT AS
BEGIN
  DECLARE @sign FLOAT = CASE WHEN @cell LIKE N'-%' THEN -1 ELSE 1 END;
  IF REPLACE(REPLACE(@cell, N'+', N''), N'-', N'') IN (N'inf', N'infinity') RETURN @sign * 1e308;
  IF @cell ${binary} NOT LIKE N'%[0-9]%' OR @cell ${binary} LIKE N'%[^0-9.e+-]%' RETURN NULL;
  IF @cell ${binary} LIKE N'%[0-9]e-[3-9][0-9][0-9]' RETURN 0;
  RETURN TRY_CAST(@cell AS FLOAT);
END;
GO

-- A number in which this mark stands between the thousands, or else NULL.
CREATE FUNCTION ${schema}.nn_ungrouped(@cell NVARCHAR(400), @mark NCHAR(1)) RETURNS FLOAT AS
BEGIN
  DECLARE @shape NVARCHAR(400) = REPLACE(${schema}.nn_nines(REPLACE(@cell ${binary}, @mark, N'_')), N'_999', N'#');
  DECLARE @start INT = CASE WHEN LEFT(@cell, 1) IN (N'+', N'-') THEN 2 ELSE 1 END;
  IF CHARINDEX(N'#', @shape) - @start NOT BETWEEN 1 AND 3 OR SUBSTRING(@cell, @start, 1) = N'0' OR CHARINDEX(N'_', @shape) > 0
     OR @shape LIKE N'%#9%' OR @shape LIKE N'%e%' OR @shape LIKE N'%[.,]%#%'
    RETURN NULL;
  RETURN ${schema}.nn_float(REPLACE(REPLACE(@cell ${binary}, @mark, N''), N',', N'.'));
END;
GO

CREATE FUNCTION ${schema}.nn_read_number(@cell NVARCHAR(MAX), @spelling VARCHAR(20)) RETURNS FLOAT AS
BEGIN
  IF @cell IS NULL OR LEN(@cell) > 390 RETURN NULL;
  DECLARE @n NVARCHAR(400) = LOWER(LTRIM(RTRIM(@cell)) ${english}), @divisor FLOAT = 1;
  IF @spelling = 'comma' SET @n = REPLACE(REPLACE(REPLACE(@n ${binary}, N'.', NCHAR(1)), N',', N'.'), NCHAR(1), N',');
  IF @n ${binary} NOT LIKE N'%[^0-9.]%' RETURN CASE WHEN @n LIKE N'%.%.%' THEN ${schema}.nn_ungrouped(@n, N'.') ELSE ${schema}.nn_float(@n) END;
  IF @spelling = 'boolean' AND ${schema}.nn_truth(@n) IS NOT NULL RETURN ${schema}.nn_truth(@n);
  -- Currencies, and other spaces and minus signs.
  SET @n = LTRIM(RTRIM(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(@n ${binary},
    NCHAR(36), N''), NCHAR(163), N''), NCHAR(165), N''), NCHAR(8364), N''), NCHAR(8377), N''),
    NCHAR(160), N' '), NCHAR(8239), N' '), NCHAR(8217), N' '), N'''', N' '), NCHAR(8722), N'-')));
  IF @n LIKE N'(%)' SET @n = N'-' + LTRIM(RTRIM(SUBSTRING(@n, 2, LEN(@n) - 2)));
  IF @n LIKE N'%[0-9]-' SET @n = N'-' + LEFT(@n, LEN(@n) - 1);
  IF RIGHT(@n, 1) = N'%' SELECT @n = RTRIM(LEFT(@n, LEN(@n) - 1)), @divisor = 100;
  RETURN COALESCE(
    ${schema}.nn_ungrouped(@n, N' '), ${schema}.nn_ungrouped(@n, N','),
    CASE WHEN @n LIKE N'%.%.%' OR @n LIKE N'%.%,%' THEN ${schema}.nn_ungrouped(@n, N'.') END,
    ${schema}.nn_float(REPLACE(@n, N',', N'.'))) / @divisor;
END;
GO

-- Seconds since 1970. A time with no zone is in UTC.
CREATE FUNCTION ${schema}.nn_seconds(@moment DATETIMEOFFSET) RETURNS FLOAT AS
BEGIN
  RETURN DATEDIFF_BIG(millisecond, CAST('1970-01-01' AS DATETIMEOFFSET), @moment) / CAST(1000 AS FLOAT);
END;
GO

-- Only dates in digits, since the names of months depend on the connection's language.
CREATE FUNCTION ${schema}.nn_read_moment(@cell NVARCHAR(MAX), @spelling VARCHAR(20)) RETURNS FLOAT AS
BEGIN
  DECLARE @t NVARCHAR(100) = LTRIM(RTRIM(LEFT(@cell, 100)));
  IF @spelling = 'ymd' AND @t LIKE N'[0-9][0-9][-./]%' SET @t = CASE WHEN LEFT(@t, 2) < N'69' THEN N'20' ELSE N'19' END + REPLACE(LEFT(@t, 6), N'.', N'-') + SUBSTRING(@t, 7, 100);
  IF @t NOT LIKE N'[0-9][0-9][0-9]%' AND @t LIKE N'[0-9]%[-./]%[-./][0-9][0-9]%'
  BEGIN
    DECLARE @end INT = CHARINDEX(N' ', @t + N' ');
    DECLARE @date NVARCHAR(100) = REPLACE(REPLACE(LEFT(@t, @end - 1), N'/', N'.'), N'-', N'.');
    DECLARE @a INT = TRY_CAST(PARSENAME(@date, 3) AS INT), @b INT = TRY_CAST(PARSENAME(@date, 2) AS INT), @year INT = TRY_CAST(PARSENAME(@date, 1) AS INT);
    DECLARE @month INT = CASE WHEN @b > 12 OR (@spelling = 'mdy' AND @a <= 12 AND CHARINDEX(N'.', LEFT(@t, @end)) = 0) THEN @a ELSE @b END;
    -- With no order to go by, only points or a day past the 12th tell the day from the month.
    IF @spelling NOT IN ('dmy', 'mdy') AND CHARINDEX(N'.', LEFT(@t, @end)) = 0 AND (@year < 100 OR (@a <= 12 AND @b <= 12)) RETURN NULL;
    SET @t = CONCAT(@year + CASE WHEN @year < 69 THEN 2000 WHEN @year < 100 THEN 1900 ELSE 0 END, N'-', @month, N'-', @a + @b - @month, SUBSTRING(@t, @end, 100));
  END;
  SET @t = REPLACE(@t, N'/', N'-');
  IF @t ${binary} LIKE N'[0-9][0-9][0-9][0-9]-[0-9]%-[0-9]%' RETURN ${schema}.nn_seconds(TRY_CAST(@t AS DATETIMEOFFSET));
  RETURN NULL;
END;
GO

-- Years, months and days, and then a time.
CREATE FUNCTION ${schema}.nn_read_duration(@cell NVARCHAR(MAX)) RETURNS FLOAT AS
BEGIN
  DECLARE @t NVARCHAR(100) = LOWER(REPLACE(LEFT(@cell, 100), N',', N'') ${english}), @seconds FLOAT, @space INT;
  WHILE @t LIKE N'%[0-9] year%' OR @t LIKE N'%[0-9] mon%' OR @t LIKE N'%[0-9] day%'
  BEGIN
    SET @space = CHARINDEX(N' ', @t);
    SET @seconds = COALESCE(@seconds, 0) + ${schema}.nn_float(LEFT(@t, @space - 1))
      * CASE SUBSTRING(@t, @space + 1, 3) WHEN N'yea' THEN 31557600 WHEN N'mon' THEN 2592000 WHEN N'day' THEN 86400 END;
    IF @seconds IS NULL RETURN NULL;
    SET @t = SUBSTRING(@t, CHARINDEX(N' ', @t + N' ', @space + 1) + 1, 100);
  END;
  IF @t = N'' RETURN @seconds;
  IF @t NOT LIKE N'%[0-9]:[0-5][0-9]%' RETURN NULL;
  DECLARE @colon INT = CHARINDEX(N':', @t);
  DECLARE @hours FLOAT = ABS(${schema}.nn_float(LEFT(@t, @colon - 1))), @rest NVARCHAR(100) = SUBSTRING(@t, @colon + 3, 100);
  DECLARE @cut INT = PATINDEX(N'%[^0-9:.]%', @rest ${binary} + N' ');
  DECLARE @suffix NVARCHAR(100) = LTRIM(SUBSTRING(@rest, @cut, 100));
  IF @suffix IN (N'am', N'pm') SET @hours = @hours - CASE @hours WHEN 12 THEN 12 ELSE 0 END + CASE @suffix WHEN N'pm' THEN 12 ELSE 0 END;
  ELSE IF LEFT(@suffix, 1) NOT IN (N'', N'+', N'-') RETURN NULL;
  RETURN COALESCE(@seconds, 0) + CASE WHEN @t LIKE N'-%' THEN -1 ELSE 1 END * (
    3600 * @hours + 60 * ${schema}.nn_float(SUBSTRING(@t, @colon + 1, 2)) + CASE WHEN @cut = 1 THEN 0 ELSE ${schema}.nn_float(SUBSTRING(@rest, 2, @cut - 2)) END);
END;
GO

-- T-SQL cannot compose accents, so two Unicode forms of a text stay apart.
CREATE FUNCTION ${schema}.nn_fold(@cell NVARCHAR(MAX)) RETURNS NVARCHAR(MAX) AS
BEGIN
  SET @cell = LTRIM(RTRIM(LOWER(@cell ${english})));
  DECLARE @shape NVARCHAR(400) = ${schema}.nn_nines(LEFT(@cell, 400));
  IF REPLACE(@shape, N'9', N'') IN (N'.', N'-.') AND @cell LIKE N'%[0-9].0%' AND @cell NOT LIKE N'%.%[1-9]%' RETURN LEFT(@cell, CHARINDEX(N'.', @cell) - 1);
  IF REPLACE(@shape, N'9', N'') = N'.../' AND @cell LIKE N'%/32' RETURN LEFT(@cell, LEN(@cell) - 3);
  IF @cell LIKE N'%:%/128' RETURN LEFT(@cell, LEN(@cell) - 4);
  RETURN @cell;
END;
GO

-- Categories that fold to the same get '', since a third spelling could be either.
CREATE FUNCTION ${schema}.nn_folded(@categories NVARCHAR(MAX)) RETURNS NVARCHAR(MAX) AS
BEGIN
  RETURN ${schema}.nn_array((
    SELECT ',' + ${schema}.nn_quoted(CASE WHEN sharing = 1 THEN folded ELSE N'' END) AS c
    FROM (SELECT place, folded, COUNT(*) OVER (PARTITION BY folded) AS sharing
          FROM (SELECT CAST(name AS INT) AS place, ${schema}.nn_fold(content) ${binary} AS folded FROM ${schema}.nn_members(@categories)) AS members) AS counted
    ORDER BY place FOR XML PATH('')));
END;
GO

CREATE FUNCTION ${schema}.nn_place(@texts NVARCHAR(MAX), @text NVARCHAR(MAX)) RETURNS INT AS
BEGIN
  RETURN (SELECT MIN(CAST(name AS INT)) + 1 FROM ${schema}.nn_members(@texts) WHERE content + N'.' = @text + N'.');
END;
GO

CREATE FUNCTION ${schema}.nn_read_category(@cell NVARCHAR(MAX), @categories NVARCHAR(MAX), @folded NVARCHAR(MAX)) RETURNS FLOAT AS
BEGIN
  RETURN COALESCE(${schema}.nn_place(@categories, LTRIM(RTRIM(@cell))), ${schema}.nn_place(@folded, NULLIF(${schema}.nn_fold(@cell), N'')),
                  CASE WHEN ${schema}.nn_is_mark(@cell) = 0 THEN 0 END);
END;
GO
