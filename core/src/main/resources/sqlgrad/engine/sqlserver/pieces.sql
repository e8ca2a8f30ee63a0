-- Each word of a text, itself, with the one before, and in runs of four letters.
CREATE FUNCTION ${schema}.nn_text_pieces(@cell NVARCHAR(MAX)) RETURNS @pieces TABLE (piece NVARCHAR(MAX) ${binary}) AS
BEGIN
  DECLARE @at INT = 1, @start INT, @code INT, @letters INT = 0, @word NVARCHAR(MAX), @last_word NVARCHAR(MAX);
  SET @cell = LOWER(LEFT(@cell, 4000) ${english}) + NCHAR(10);
  WHILE @at <= LEN(@cell)
  BEGIN
    SET @code = UNICODE(SUBSTRING(@cell ${binary}, @at, 1));
    IF ${in_word}
      SELECT @letters += 1, @at += 1;
    ELSE
    BEGIN
      SELECT @start = @at - @letters, @word = NULL;
      IF @letters = 0
        SET @at += CASE WHEN @code BETWEEN 55296 AND 56319 THEN 2 ELSE 1 END; -- A surrogate pair is one sign.
      IF @letters > 0 OR NOT (${between_words})
      BEGIN
        SET @word = SUBSTRING(@cell ${binary}, @start, @at - @start);
        INSERT INTO @pieces
        SELECT @word
        UNION ALL SELECT @last_word + N' ' + @word WHERE @last_word IS NOT NULL
        UNION ALL SELECT N'#' + SUBSTRING(N'<' + @word + N'>', n + 1, 4) FROM ${schema}.nn_series WHERE n < @letters - 1;
        SET @last_word = @word;
      END;
      SET @letters = 0;
    END;
  END;
  RETURN;
END;
GO

-- What the layer of pieces adds to a row's inputs. A version without one has no rows here.
CREATE FUNCTION ${schema}.nn_bag(@version INT, @texts NVARCHAR(MAX)) RETURNS @bag TABLE (j INT, value FLOAT) AS
BEGIN
  DECLARE @pieces NVARCHAR(MAX) = (SELECT pieces FROM ${schema}.nn_version_feature WHERE version = @version AND pieces IS NOT NULL);
  DECLARE @ids TABLE (id BIGINT);
  IF @pieces IS NULL RETURN;
  INSERT INTO @ids
  SELECT DISTINCT ${schema}.nn_look_up(@pieces, ${schema}.nn_probe(0, 0, ${schema}.nn_salted(salt, piece), NULL))
  FROM (
    ${encode/parts.sql}
  ) AS f
  JOIN ${schema}.nn_members(@texts) AS t ON CAST(t.name AS INT) + 1 = place
  CROSS APPLY ${schema}.nn_text_pieces(CASE kind WHEN 'text' THEN t.content END);
  DECLARE @count FLOAT = (SELECT COUNT(id) FROM @ids);
  INSERT INTO @bag
  SELECT j, SUM(CASE WHEN id IS NULL THEN 0 ELSE value / SQRT(@count) END)
  FROM ${schema}.nn_version_tensor JOIN (SELECT id, id AS wanted FROM @ids UNION ALL SELECT NULL, 0) AS ids ON wanted = i
  WHERE version = @version AND layer = 0 GROUP BY j;
  RETURN;
END;
GO
