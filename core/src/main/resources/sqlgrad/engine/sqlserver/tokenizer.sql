-- The place after the bracket that closes the one at some place, or else after the end.
CREATE FUNCTION ${schema}.nn_close(@outline VARCHAR(MAX), @at INT) RETURNS INT AS
BEGIN
  DECLARE @depth INT = 1;
  WHILE @depth > 0 AND @at < LEN(@outline)
  BEGIN
    SET @at += 1;
    SET @depth += CASE SUBSTRING(@outline, @at, 1) WHEN '(' THEN 1 WHEN ')' THEN -1 ELSE 0 END;
  END;
  RETURN @at + 1;
END;
GO

-- Words, with their literals and IN lists folded.
CREATE FUNCTION ${schema}.nn_sql_tokens(@text NVARCHAR(MAX)) RETURNS @tokens TABLE (pos INT, token NVARCHAR(MAX) ${binary}) AS
BEGIN
  DECLARE @folded TABLE (pos INT PRIMARY KEY, token NVARCHAR(MAX) ${binary}, mark CHAR(1));
  INSERT INTO @folded
  SELECT pos, token,
         CASE WHEN token IN (N'<str>', N'<num>', N'<param>') THEN 'v' WHEN token IN (N'(', N')', N',', N'.') THEN token
              WHEN back1 = N'::' THEN 't' WHEN token = N'::' THEN 'c' WHEN UNICODE(token) = 34 THEN 'q'
              WHEN token IN (N'null', N'true', N'false') THEN 'n' WHEN token IN (N'-', N'+', N'date', N'timestamp') THEN 'p'
              WHEN token = N'in' THEN 'i' WHEN token = N'values' THEN 'r' WHEN token = N'select' THEN 's' ELSE 'o' END
  FROM (
    SELECT pos, back1, CASE
      WHEN literal IS NOT NULL THEN CASE literal WHEN 's' THEN N'<str>' WHEN 'n' THEN N'<num>' ELSE N'<param>' END
      WHEN back2 = N'identified' AND back1 = N'by' AND word <> N'password' THEN N'<str>'
      WHEN UNICODE(word) = 34 AND COALESCE(ahead, N'') NOT IN (N'.', N'(')
           AND (back1 IN (N'=', N'==', N'<=>', N'<>', N'!=', N'<', N'<=', N'>', N'>=', N'like', N'ilike',
                          N'rlike', N'regexp', N'glob', N'between', N'is', N'binary', N'password')
                OR (back2 IN (N'=', N'<>', N'!=') AND back1 = N'(')
                OR (back4 = N'identified' AND back1 = N'by')
                OR (back3 = N'between' AND back1 = N'and')) THEN N'<str>'
      ELSE word END AS token
    FROM (SELECT pos, word, literal, LEAD(word) OVER (ORDER BY pos) AS ahead,
                 LAG(word, 1) OVER (ORDER BY pos) AS back1, LAG(word, 2) OVER (ORDER BY pos) AS back2,
                 LAG(word, 3) OVER (ORDER BY pos) AS back3, LAG(word, 4) OVER (ORDER BY pos) AS back4
          FROM ${schema}.nn_sql_words(@text)) AS neighbours
  ) AS words;

  -- With a letter for each token, lists can be told by replacing text.
  DECLARE @outline VARCHAR(MAX) = ${schema}.nn_joined((SELECT mark AS c FROM @folded ORDER BY pos FOR XML PATH('')));
  DECLARE @at INT = 1, @stop INT, @list VARCHAR(MAX), @round INT;
  WHILE @at < LEN(@outline)
  BEGIN
    IF SUBSTRING(@outline, @at, 2) IN ('i(', 'r(')
    BEGIN
      SET @stop = ${schema}.nn_close(@outline, @at + 1);
      WHILE SUBSTRING(@outline, @at, 1) = 'r' AND SUBSTRING(@outline, @stop, 2) = ',(' SET @stop = ${schema}.nn_close(@outline, @stop + 1);
      SET @list = SUBSTRING(@outline, @at, @stop - @at);
      IF CHARINDEX('s', @list) = 0
        UPDATE @folded SET token = N'<str>'
        WHERE pos > @at AND pos < @stop AND mark = 'q' AND CHARINDEX('.', SUBSTRING(@outline, pos - 1, 3)) = 0;
      SELECT @list = REPLACE(REPLACE(REPLACE(REPLACE(@list, 'pv', 'v'), 'vct', 'v'), 'q', 'v'), 'n', 'v'), @round = 1;
      WHILE @round <= 2
      BEGIN
        WHILE CHARINDEX('v,v', @list) > 0 SET @list = REPLACE(@list, 'v,v', 'v');
        SELECT @list = REPLACE(@list, '(v)', 'v'), @round += 1;
      END;
      IF @list = 'iv'
      BEGIN
        DELETE FROM @folded WHERE pos > @at + 2 AND pos < @stop - 1;
        UPDATE @folded SET token = N'<list>' WHERE pos = @at + 2;
      END;
    END;
    SET @at += 1;
  END;
  INSERT INTO @tokens SELECT ROW_NUMBER() OVER (ORDER BY pos), token FROM @folded;
  RETURN;
END;
GO

-- Single characters, or else lower-case words and the marks between them.
CREATE FUNCTION ${schema}.nn_prose_tokens(@text NVARCHAR(MAX), @by_word BIT, @folds BIT) RETURNS @tokens TABLE (pos INT, token NVARCHAR(MAX) ${binary}) AS
BEGIN
  DECLARE @length INT = LEN(${text} + N'.') - 1, @at INT = 1, @stop INT, @pos INT = 0, @code INT, @chunk_stop INT = 0, @token NVARCHAR(MAX);
  SET @text = CASE @by_word WHEN 1 THEN ${schema}.nn_lower_ascii(@text) ELSE @text END + REPLICATE(NCHAR(10), 2);
  WHILE @at <= @length
  BEGIN
    SET @code = UNICODE(SUBSTRING(${text}, @at, 1));
    SET @stop = @at + CASE WHEN @code BETWEEN 55296 AND 56319 THEN 2 ELSE 1 END; -- A surrogate pair is one character.
    IF @by_word = 1 AND ${schema}.nn_class(@code) IN ('a', '9')
    BEGIN
      SET @stop = ${schema}.nn_skip(@text, @at, 'a9', N'');
      WHILE UNICODE(SUBSTRING(${text}, @stop, 1)) IN (39, 8217, 8221) AND ${schema}.nn_skip(@text, @stop + 1, 'a', N'') > @stop + 1
        SET @stop = ${schema}.nn_skip(@text, @stop + 1, 'a', N'');
    END;
    IF @by_word = 0 OR ${schema}.nn_class(@code) <> ' '
    BEGIN
      SELECT @pos += 1, @token = SUBSTRING(${text}, @at, @stop - @at);
      IF @folds = 1 AND @token ${binary} LIKE N'%[0-9]%' SET @token = N'<num>';
      IF @folds = 1 AND @at >= @chunk_stop
      BEGIN
        SET @chunk_stop = @at;
        WHILE ${schema}.nn_class(UNICODE(SUBSTRING(${text}, @chunk_stop, 1))) <> ' ' SET @chunk_stop += 1;
        IF ${encode/tokenizer/is_address.sql} SELECT @token = N'<address>', @stop = @chunk_stop;
      END;
      INSERT INTO @tokens VALUES (@pos, @token);
    END;
    SET @at = @stop;
  END;
  RETURN;
END;
GO

CREATE FUNCTION ${schema}.nn_cut(@text NVARCHAR(MAX), @tokenizer VARCHAR(20)) RETURNS @tokens TABLE (pos INT, token NVARCHAR(MAX) ${binary}) AS
BEGIN
  DECLARE @unused INT;
  IF LEN(@text) > ${longest} SET @unused = ${schema}.nn_fail(${too_long});
  IF @tokenizer = 'sql'
    INSERT INTO @tokens SELECT pos, token FROM ${schema}.nn_sql_tokens(@text);
  ELSE IF @tokenizer = 'sql_literals'
    INSERT INTO @tokens SELECT pos, word FROM ${schema}.nn_sql_words(@text);
  ELSE
    INSERT INTO @tokens SELECT pos, token FROM ${schema}.nn_prose_tokens(@text, CASE @tokenizer WHEN 'char' THEN 0 ELSE 1 END, CASE @tokenizer WHEN 'word' THEN 1 ELSE 0 END);
  RETURN;
END;
GO

CREATE FUNCTION ${schema}.nn_tokens(@text NVARCHAR(MAX), @tokenizer VARCHAR(20)) RETURNS NVARCHAR(MAX) AS
BEGIN
  RETURN ${schema}.nn_array((SELECT ',' + ${schema}.nn_quoted(token) AS c FROM ${schema}.nn_cut(@text, @tokenizer) ORDER BY pos FOR XML PATH('')));
END;
GO

-- Token c as text, with a space if it needs one after tokens a and b.
CREATE FUNCTION ${schema}.nn_spell(@tokenizer VARCHAR(20), @a NVARCHAR(MAX), @b NVARCHAR(MAX), @c NVARCHAR(MAX)) RETURNS NVARCHAR(MAX) AS
BEGIN
  IF @tokenizer = 'char' RETURN @c;
  IF @tokenizer LIKE 'word%' RETURN CASE WHEN @b IS NULL OR @c ${binary} IN (N',', N'.', N';', N':', N'!', N'?', N')') THEN N'' ELSE N' ' END + @c;
  RETURN CASE
    WHEN @b IS NULL OR @c ${binary} IN (N',', N')', N']', N';', N'::') OR @b ${binary} IN (N'(', N'[', N'::') THEN N''
    WHEN N'.' ${binary} IN (@b, @c) THEN
      CASE WHEN N'<num>' IN (@b, @c) OR UNICODE(@b) BETWEEN 48 AND 57 OR UNICODE(@c) BETWEEN 48 AND 57 THEN N' ' ELSE N'' END
    WHEN @b ${binary} IN (N'-', N'+') AND @c ${binary} NOT IN (N'-', N'+') AND @a ${binary} IN (N'(', N',', N'=', N'<', N'>', N'<=', N'>=', N'<>', N'!=', N'select') THEN N''
    WHEN @c ${binary} IN (N'(', N'[') AND (UNICODE(@b) BETWEEN 97 AND 122 OR UNICODE(@b) = 95)
         AND COALESCE(@a, N'') ${binary} NOT IN (N'into', N'table', N'references') AND @b ${binary} NOT IN (
           ${spaced}) THEN N''
    ELSE N' ' END
    + CASE @c ${binary} WHEN N'<str>' THEN N'''text''' WHEN N'<num>' THEN N'1' WHEN N'<list>' THEN N'1, 2'
              WHEN N'<param>' THEN N'$1' WHEN N'<unk>' THEN N'unknown' ELSE @c END;
END;
GO

CREATE FUNCTION ${schema}.nn_text(@tokens NVARCHAR(MAX), @tokenizer VARCHAR(20)) RETURNS NVARCHAR(MAX) AS
BEGIN
  DECLARE @words TABLE (pos INT, token NVARCHAR(MAX) ${binary});
  -- FOR JSON makes an object of each token.
  INSERT INTO @words
  SELECT CAST(name AS INT), CASE type WHEN 5 THEN (SELECT MIN(field.content) FROM ${schema}.nn_members(e.content) AS field) ELSE content END
  FROM ${schema}.nn_members(@tokens) AS e;
  RETURN COALESCE(${schema}.nn_unescaped(${schema}.nn_joined((
    SELECT ${schema}.nn_escaped(${schema}.nn_spell(@tokenizer, a, b, token)) AS c
    FROM (SELECT pos, token, LAG(token, 2) OVER (ORDER BY pos) AS a, LAG(token) OVER (ORDER BY pos) AS b FROM @words WHERE token <> N'</s>') AS words
    ORDER BY pos FOR XML PATH('')))), N'');
END;
GO
