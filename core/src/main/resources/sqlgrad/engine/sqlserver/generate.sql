-- Each token is the one in whose share of the softmax a uniform draw falls, with the shares in the order
-- of the ids. The start and unknown tokens are never drawn. If nothing is allowed, the text ends.
CREATE PROCEDURE ${schema}.nn_generate
  @model NVARCHAR(MAX), @prompt NVARCHAR(MAX) = N'', @max_tokens INT = 100, @temperature FLOAT = 1,
  @top_k INT = 0, @samples INT = 1, @seed BIGINT = 1
AS
BEGIN
  ${settings}
  DECLARE @fault NVARCHAR(2000) = CASE
    WHEN COALESCE(@temperature, -1) NOT BETWEEN 0 AND 1000 THEN N'temperature must be from 0 to 1000'
    WHEN COALESCE(@max_tokens, -1) NOT BETWEEN 0 AND 10000 THEN N'max_tokens must be from 0 to 10000'
    WHEN COALESCE(@samples, 0) NOT BETWEEN 1 AND 10000 THEN N'samples must be from 1 to 10000'
    WHEN @top_k < 0 THEN N'top_k must be 0, for all tokens, or more' END;
  EXEC ${schema}.nn_refuse @fault;

  DECLARE @version INT = ${schema}.nn_published(@model, 'language');
  DECLARE @tokenizer VARCHAR(20), @context INT, @top INT, @given INT, @sample INT = 1, @pos INT, @drawn INT, @last NVARCHAR(MAX), @text NVARCHAR(MAX);
  DECLARE @so_far TABLE (pos INT PRIMARY KEY, token NVARCHAR(MAX) ${binary}, id INT);
  DECLARE @written TABLE (sample_no INT, generated NVARCHAR(MAX), tokens INT);
  DECLARE @examples ${schema}.nn_matrices;
  SELECT @tokenizer = tokenizer FROM ${schema}.nn_version WHERE version = @version;
  SELECT @context = MAX(CASE layer WHEN 0 THEN inputs END), @top = MAX(layer) FROM ${schema}.nn_sized_layer WHERE version = @version;
  INSERT INTO @so_far SELECT pos, token, id FROM ${schema}.nn_token_ids(@version, @prompt);
  SELECT @given = COUNT(*), @seed = COALESCE(@seed, 1) FROM @so_far;

  WHILE @sample <= @samples
  BEGIN
    DELETE FROM @so_far WHERE pos > @given;
    SET @pos = 1;
    WHILE @pos <= @max_tokens
    BEGIN
      SET @last = COALESCE((SELECT token FROM @so_far WHERE pos = @given + @pos - 1), N'<s>');
      DELETE FROM @examples;
      INSERT INTO @examples
      SELECT 'input', 0, n, COALESCE(id, 0) FROM ${schema}.nn_series LEFT JOIN @so_far AS s ON pos = @given + @pos - @context + n WHERE n < @context;
      WITH
        followers AS (SELECT token FROM ${schema}.nn_follow WHERE model = @model AND after_token + N'.' = @last + N'.'),
        ranked AS (
          SELECT id, CAST(value AS FLOAT) - MAX(value) OVER () AS gap, ROW_NUMBER() OVER (ORDER BY value DESC, id) AS place
          FROM ${schema}.nn_forward(@version, 0, @examples)
          JOIN ${schema}.nn_version_label ON version = @version AND id = j
          WHERE layer = @top AND name = 'output' AND id NOT IN (0, 2)
            AND (NOT EXISTS (SELECT 1 FROM followers) OR label + N'.' IN (SELECT token + N'.' FROM followers))
        ),
        shares AS (
          SELECT id, CASE WHEN place = 1 THEN 1 WHEN gap > -700 * @temperature THEN EXP(gap / @temperature) ELSE 0 END AS share
          FROM ranked WHERE place <= COALESCE(NULLIF(@top_k, 0), place)
        ),
        summed AS (SELECT id, SUM(share) OVER (ORDER BY id ROWS UNBOUNDED PRECEDING) AS reached, SUM(share) OVER () AS total FROM shares)
      SELECT @drawn = COALESCE((
        SELECT MIN(id) FROM summed CROSS JOIN ${schema}.nn_draw(@seed, CONCAT('sample:', @sample, ':', @pos)) WHERE reached >= draw * total), 1);
      IF @drawn = 1 BREAK;
      INSERT INTO @so_far SELECT @given + @pos, label, id FROM ${schema}.nn_version_label WHERE version = @version AND id = @drawn;
      SET @pos += 1;
    END;

    SET @text = ${schema}.nn_text(${schema}.nn_array((SELECT ',' + ${schema}.nn_quoted(token) AS c FROM @so_far ORDER BY pos FOR XML PATH(''))), @tokenizer);
    INSERT INTO @written VALUES (@sample, @text, @pos - 1);
    SET @sample += 1;
  END;
  SET @version = ${schema}.nn_outlasted(@version);
  SELECT sample_no, generated, tokens FROM @written ORDER BY sample_no;
END;
GO
