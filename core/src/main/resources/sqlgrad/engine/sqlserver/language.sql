CREATE FUNCTION ${schema}.nn_tokenize(@model NVARCHAR(MAX), @text NVARCHAR(MAX)) RETURNS @tokens TABLE (pos INT, token NVARCHAR(MAX) ${binary}) AS
BEGIN
  DECLARE @version INT = ${schema}.nn_published(@model, 'language');
  DECLARE @tokenizer VARCHAR(20) = (SELECT tokenizer FROM ${schema}.nn_version WHERE version = @version);
  INSERT INTO @tokens SELECT pos, token FROM ${schema}.nn_tokens(@text, @tokenizer);
  RETURN;
END;
GO

-- Token 0 is the start of a text, 1 its end, and 2 any token outside the vocabulary.
CREATE FUNCTION ${schema}.nn_token_ids(@version INT, @text NVARCHAR(MAX))
RETURNS @ids TABLE (pos INT PRIMARY KEY, token NVARCHAR(MAX) ${binary}, id INT) AS
BEGIN
  DECLARE @tokenizer VARCHAR(20) = (SELECT tokenizer FROM ${schema}.nn_version WHERE version = @version);
  INSERT INTO @ids
  SELECT pos, token, COALESCE(id, 2)
  FROM ${schema}.nn_tokens(@text, @tokenizer)
  LEFT JOIN ${schema}.nn_version_label ON version = @version AND label + N'.' = token + N'.';
  RETURN;
END;
GO

-- The window after a prompt, as the one row of `input`.
CREATE FUNCTION ${schema}.nn_prompt(@version INT, @prompt NVARCHAR(MAX)) RETURNS TABLE AS RETURN
  SELECT 'input' AS name, 0 AS i, n AS j, COALESCE(id, 0) AS value
  FROM ${schema}.nn_version_layer
  JOIN ${schema}.nn_series ON n < inputs
  LEFT JOIN (SELECT id, ROW_NUMBER() OVER (ORDER BY pos DESC) AS back FROM ${schema}.nn_token_ids(@version, @prompt)) AS ids ON back = inputs - n
  WHERE version = @version AND layer = 0;
GO

CREATE FUNCTION ${schema}.nn_next_token(@model NVARCHAR(MAX), @prompt NVARCHAR(MAX))
RETURNS @next TABLE (token_id INT, token NVARCHAR(MAX) ${binary}, logit FLOAT, p FLOAT) AS
BEGIN
  DECLARE @version INT = ${schema}.nn_published(@model, 'language');
  DECLARE @examples ${schema}.nn_matrices;
  INSERT INTO @examples SELECT name, i, j, value FROM ${schema}.nn_prompt(@version, @prompt);
  INSERT INTO @next
  SELECT id, label, logit, p
  FROM (SELECT j, MAX(CASE name WHEN 'output' THEN value END) AS logit, MAX(CASE name WHEN 'prediction' THEN value END) AS p
        FROM ${schema}.nn_apply(@version, 0, @examples) GROUP BY j) AS answers
  JOIN ${schema}.nn_version_label ON version = @version AND id = j;
  RETURN;
END;
GO

-- Every position of a text, and its end, a block at a time.
CREATE FUNCTION ${schema}.nn_score(@model NVARCHAR(MAX), @text NVARCHAR(MAX))
RETURNS @scores TABLE (pos INT, token NVARCHAR(MAX) ${binary}, p FLOAT, log_p FLOAT, surprisal FLOAT, known BIT, expected NVARCHAR(MAX) ${binary}) AS
BEGIN
  DECLARE @version INT = ${schema}.nn_published(@model, 'language'), @low INT = 1, @count INT;
  DECLARE @context INT = (SELECT inputs FROM ${schema}.nn_version_layer WHERE version = @version AND layer = 0);
  DECLARE @ids TABLE (pos INT PRIMARY KEY, token NVARCHAR(MAX) ${binary}, id INT);
  DECLARE @examples ${schema}.nn_matrices;
  INSERT INTO @ids SELECT pos, token, id FROM ${schema}.nn_token_ids(@version, @text);
  SELECT @count = COUNT(*) + 1 FROM @ids;
  INSERT INTO @ids VALUES (@count, N'</s>', 1);
  WHILE @low <= @count
  BEGIN
    DELETE FROM @examples;
    INSERT INTO @examples
    SELECT CASE n WHEN @context THEN 'target' ELSE 'input' END, t.pos - @low, n % @context, COALESCE(earlier.id, 0)
    FROM @ids AS t
    JOIN ${schema}.nn_series ON n <= @context
    LEFT JOIN @ids AS earlier ON earlier.pos = t.pos - @context + n
    WHERE t.pos BETWEEN @low AND @low + 255;
    INSERT INTO @scores
    SELECT pos, token, CASE WHEN loss < 100 THEN EXP(-loss) ELSE 0 END, -loss, loss / LOG(CAST(2 AS FLOAT)), CASE t.id WHEN 2 THEN 0 ELSE 1 END, label
    FROM (SELECT i, MAX(CASE name WHEN 'losses' THEN value END) AS loss, MAX(CASE name WHEN 'output' THEN j END) AS best
          FROM (SELECT name, i, j, value, ROW_NUMBER() OVER (PARTITION BY name, i ORDER BY value DESC, j) AS place
                FROM ${schema}.nn_apply(@version, 0, @examples)) AS ranked
          WHERE place = 1 GROUP BY i) AS answers
    JOIN @ids AS t ON pos = @low + i
    JOIN ${schema}.nn_version_label AS l ON version = @version AND l.id = best;
    SET @low += 256;
  END;
  RETURN;
END;
GO
