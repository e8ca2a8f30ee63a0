-- 'a' for a letter, '9' for a digit, ' ' for any kind of space and '.' for anything else.
CREATE FUNCTION ${schema}.nn_class(@code INT) RETURNS CHAR(1) AS
BEGIN
  RETURN CASE WHEN @code BETWEEN 48 AND 57 THEN '9'
              WHEN ${letter} THEN 'a'
              WHEN ${space} THEN ' '
              ELSE '.' END;
END;
GO

-- The first place, from some place on, that holds neither one of some classes nor one of some characters.
CREATE FUNCTION ${schema}.nn_skip(@text NVARCHAR(MAX), @at INT, @classes VARCHAR(3), @others NVARCHAR(20)) RETURNS INT AS
BEGIN
  WHILE CHARINDEX(${schema}.nn_class(UNICODE(SUBSTRING(${text}, @at, 1))), @classes) > 0
     OR CHARINDEX(SUBSTRING(${text}, @at, 1), @others ${binary}) > 0
    SET @at += 1;
  RETURN @at;
END;
GO

-- The place after a quotation that opens at some place; 0 if it is never closed.
CREATE FUNCTION ${schema}.nn_unquote(@text NVARCHAR(MAX), @at INT, @escapes BIT) RETURNS INT AS
BEGIN
  DECLARE @quote NCHAR(1) = SUBSTRING(${text}, @at, 1), @next INT, @backslash INT;
  SET @at += 1;
  WHILE 1 = 1
  BEGIN
    SET @next = CHARINDEX(@quote, ${text}, @at);
    IF @next = 0 RETURN 0;
    SET @backslash = CASE WHEN @escapes = 1 THEN CHARINDEX(NCHAR(92), SUBSTRING(${text}, @at, @next - @at)) ELSE 0 END;
    IF @backslash > 0 SET @at += @backslash + 1;
    ELSE IF UNICODE(SUBSTRING(${text}, @next + 1, 1)) = UNICODE(@quote) SET @at = @next + 2;
    ELSE BREAK;
  END;
  RETURN @next + 1;
END;
GO

-- A backslash escapes a quote, as in MySQL, only where the standard reading fails.
CREATE FUNCTION ${schema}.nn_has_escapes(@text NVARCHAR(MAX)) RETURNS BIT AS
BEGIN
  IF CHARINDEX(NCHAR(92) + N'''', ${text}) + CHARINDEX(NCHAR(92) + N'"', ${text}) = 0 RETURN 0;
  DECLARE @at INT = 1, @code INT = UNICODE(${text});
  WHILE @code IS NOT NULL
  BEGIN
    IF @code = 92 RETURN 1;
    IF @code IN (34, 39)
    BEGIN
      SET @at = ${schema}.nn_unquote(@text, @at, 0);
      SET @code = UNICODE(SUBSTRING(${text}, @at, 1));
      IF @at = 0 OR @code IN (34, 39) OR (@code < 128 AND ${schema}.nn_class(@code) IN ('a', '9')) RETURN 1;
    END;
    SET @at += 1;
    SET @code = UNICODE(NULLIF(SUBSTRING(${text}, @at, 1) + N'.', N'.'));
  END;
  RETURN 0;
END;
GO

CREATE FUNCTION ${schema}.nn_lower_ascii(@text NVARCHAR(MAX)) RETURNS NVARCHAR(MAX) AS
BEGIN
  DECLARE @code INT = 65;
  WHILE @code <= 90
  BEGIN
    SET @text = REPLACE(${text}, NCHAR(@code), NCHAR(@code + 32));
    SET @code += 1;
  END;
  RETURN @text;
END;
GO

-- Cuts SQL into words, as the other engines' regular expressions do. Whatever is opened and never
-- closed runs to the end. A literal is 's' for a string, 'n' for a number or 'p' for a parameter.
CREATE FUNCTION ${schema}.nn_sql_words(@original NVARCHAR(MAX))
RETURNS @words TABLE (pos INT PRIMARY KEY, word NVARCHAR(MAX) ${binary}, literal CHAR(1)) AS
BEGIN
  DECLARE @length INT = LEN(@original ${binary} + N'.') - 1, @escapes BIT = ${schema}.nn_has_escapes(@original);
  -- Line ends past the end, so that looking ahead always finds a character.
  DECLARE @text NVARCHAR(MAX) = ${schema}.nn_lower_ascii(@original) + REPLICATE(NCHAR(10), 4);
  DECLARE @at INT = 1, @stop INT, @pos INT = 0, @depth INT, @literal CHAR(1);
  DECLARE @one NVARCHAR(8), @two NVARCHAR(8), @three NVARCHAR(8), @class CHAR(1), @second CHAR(1), @tag NVARCHAR(MAX);
  WHILE @at <= @length
  BEGIN
    -- A bar ends each look ahead, so that a trailing space counts.
    SELECT @one = SUBSTRING(${text}, @at, 1), @two = SUBSTRING(${text}, @at, 2) + N'|', @three = SUBSTRING(${text}, @at, 3) + N'|',
           @class = ${schema}.nn_class(UNICODE(SUBSTRING(${text}, @at, 1))),
           @second = ${schema}.nn_class(UNICODE(SUBSTRING(${text}, @at + 1, 1))), @literal = NULL, @stop = @at + 1;

    IF @class = ' '
      SET @literal = '-';
    ELSE IF @two ${binary} IN (N'--|', N'# |', N'#' + NCHAR(9) + N'|')
      SELECT @literal = '-', @stop = MIN(NULLIF(CHARINDEX(NCHAR(code), ${text}, @at), 0)) FROM (VALUES (10), (13)) AS ends (code);
    ELSE IF @two ${binary} = N'/' + N'*|'
    BEGIN
      SELECT @literal = '-', @depth = 1, @stop = @at + 2;
      WHILE @depth > 0 AND @stop <= @length
        SELECT @depth += step, @stop += 1 + ABS(step)
        FROM (SELECT CASE SUBSTRING(${text}, @stop, 2) WHEN N'/' + N'*' THEN 1 WHEN N'*' + N'/' THEN -1 ELSE 0 END AS step) AS seen;
    END
    ELSE IF @three ${binary} = N'q''[|'
      SELECT @literal = 's', @stop = NULLIF(CHARINDEX(N']''', ${text}, @at + 3), 0) + 2;
    ELSE IF UNICODE(@one) = 39 OR @two ${binary} IN (N'e''|', N'n''|', N'x''|', N'b''|') OR @three ${binary} = N'u&''|'
      SELECT @literal = 's', @stop = ${schema}.nn_unquote(@text, CHARINDEX(N'''', ${text}, @at), CASE UNICODE(@one) WHEN 101 THEN 1 ELSE @escapes END);
    ELSE IF UNICODE(@one) IN (34, 96)
    BEGIN
      SET @stop = ${schema}.nn_unquote(@text, @at, CASE UNICODE(@one) WHEN 34 THEN @escapes ELSE 0 END);
      -- An unclosed name may have swallowed a secret.
      SET @literal = CASE WHEN @stop = 0 THEN 's' END;
    END
    ELSE IF UNICODE(@one) IN (8216, 8220)
      SELECT @literal = 's', @stop = MIN(NULLIF(CHARINDEX(NCHAR(code), ${text}, @at), 0)) + 1 FROM (VALUES (8217), (8221)) AS ends (code);
    ELSE IF @class = 'a'
      SET @stop = ${schema}.nn_skip(@text, @at, 'a9', N'$');
    ELSE IF @class = '9' OR (UNICODE(@one) = 46 AND @second = '9')
    BEGIN
      SELECT @literal = 'n', @stop = ${schema}.nn_skip(@text, @at, '9', N'_');
      IF UNICODE(SUBSTRING(${text}, @stop, 1)) = 46 SET @stop = ${schema}.nn_skip(@text, @stop + 1, '9', N'');
      IF SUBSTRING(${text}, @stop, 2) IN (N'e+', N'e-') AND ${schema}.nn_class(UNICODE(SUBSTRING(${text}, @stop + 2, 1))) = '9' SET @stop += 2;
      WHILE UNICODE(SUBSTRING(${text}, @stop, 1)) < 128 AND ${schema}.nn_class(UNICODE(SUBSTRING(${text}, @stop, 1))) IN ('a', '9') SET @stop += 1;
    END
    ELSE IF UNICODE(@one) = 63 OR (UNICODE(@one) = 36 AND @second = '9')
      SELECT @literal = 'p', @stop = ${schema}.nn_skip(@text, @at + 1, '9', N'');
    ELSE IF UNICODE(@one) IN (58, 64) AND @second = 'a'
      SELECT @literal = 'p', @stop = ${schema}.nn_skip(@text, @at + 1, 'a9', N'');
    ELSE IF @two ${binary} = N'%s|' AND ${schema}.nn_skip(@text, @at + 1, 'a9', N'') = @at + 2
      SELECT @literal = 'p', @stop = @at + 2;
    ELSE IF @two ${binary} = N'%(|' AND SUBSTRING(${text}, NULLIF(${schema}.nn_skip(@text, @at + 2, 'a9', N''), @at + 2), 2) = N')s'
      SELECT @literal = 'p', @stop = ${schema}.nn_skip(@text, @at + 2, 'a9', N'') + 2;
    ELSE IF UNICODE(@one) = 36 AND UNICODE(SUBSTRING(${text}, ${schema}.nn_skip(@text, @at + 1, 'a9', N''), 1)) = 36
    BEGIN
      SET @tag = SUBSTRING(@original ${binary}, @at, ${schema}.nn_skip(@text, @at + 1, 'a9', N'') + 1 - @at);
      SELECT @literal = 's', @stop = NULLIF(CHARINDEX(@tag, @original ${binary}, @at + LEN(@tag ${binary})), 0) + LEN(@tag ${binary});
    END
    ELSE IF UNICODE(@one) = 35 AND @second = 'a'
      SET @stop = ${schema}.nn_skip(@text, @at + 1, 'a9', N'$');
    ELSE IF @two ${binary} IN (N'@@|', N'##|') AND ${schema}.nn_class(UNICODE(SUBSTRING(${text}, @at + 2, 1))) = 'a'
      SET @stop = ${schema}.nn_skip(@text, @at + 2, 'a9', N'$');
    ELSE IF UNICODE(@one) = 91
    BEGIN
      -- Brackets hold a name only if they hold words, so that ARRAY['x'] and a[1] stay apart.
      SET @depth = ${schema}.nn_skip(@text, @at + 1, '9', N' ');
      IF ${schema}.nn_skip(@text, @depth, 'a', N'#%') > @depth
      BEGIN
        SET @depth = ${schema}.nn_skip(@text, @depth, 'a9', N' #%/.&?()-');
        WHILE UNICODE(SUBSTRING(${text}, @depth, 1)) = 39 AND ${schema}.nn_class(UNICODE(SUBSTRING(${text}, @depth + 1, 1))) = 'a'
          SET @depth = ${schema}.nn_skip(@text, @depth + 1, 'a9', N' #%/.&?()-');
        IF UNICODE(SUBSTRING(${text}, @depth, 1)) = 93 SET @stop = @depth + 1;
      END;
    END
    ELSE IF @second = '.'
      SELECT @stop = @at + COALESCE(MAX(LEN(operator)), 1)
      FROM (VALUES (N'!~~*'), (N'<=>'), (N'<->'), (N'<#>'), (N'!~~'), (N'~~*'), (N'->>'), (N'#>>'), (N'!~*'), (N'::'), (N'~~'), (N'//'),
                   (N'**'), (N'^@'), (N'<>'), (N'<='), (N'>='), (N'!='), (N'||'), (N'->'), (N'#>'), (N'=>'), (N':='), (N'=='), (N'@>'),
                   (N'<@'), (N'@@'), (N'&&'), (N'<<'), (N'>>'), (N'!~'), (N'~*')) AS operators (operator)
      WHERE SUBSTRING(${text}, @at, LEN(operator)) = operator;

    SET @stop = CASE WHEN @stop BETWEEN 1 AND @length THEN @stop ELSE @length + 1 END;
    IF @literal IS NULL OR @literal <> '-'
    BEGIN
      SET @pos += 1;
      INSERT INTO @words VALUES (@pos, SUBSTRING(${text}, @at, @stop - @at), @literal);
    END;
    SET @at = @stop;
  END;
  RETURN;
END;
GO
