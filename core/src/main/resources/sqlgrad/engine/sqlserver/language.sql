CREATE FUNCTION ${schema}.nn_tokenize(@model NVARCHAR(MAX), @text NVARCHAR(MAX)) RETURNS @tokens TABLE (pos INT, token NVARCHAR(MAX) ${binary}) AS
BEGIN
  DECLARE @version INT = ${schema}.nn_published(@model, 'language');
  DECLARE @tokenizer VARCHAR(20) = (SELECT tokenizer FROM ${schema}.nn_version WHERE version = @version);
  INSERT INTO @tokens SELECT pos, token FROM ${schema}.nn_cut(@text, @tokenizer);
  RETURN;
END;
GO

-- The tokens are a JSON array, or what FOR JSON makes of one column. Without a model they are SQL.
CREATE FUNCTION ${schema}.nn_detokenize(@model NVARCHAR(MAX), @tokens NVARCHAR(MAX)) RETURNS NVARCHAR(MAX) AS
BEGIN
  DECLARE @version INT;
  IF @model IS NOT NULL SET @version = ${schema}.nn_published(@model, 'language');
  RETURN ${schema}.nn_text(@tokens, COALESCE((SELECT tokenizer FROM ${schema}.nn_version WHERE version = @version), 'sql'));
END;
GO

-- Token 0 is the start of a text, 1 its end, and 2 any token outside the vocabulary.
CREATE FUNCTION ${schema}.nn_token_ids(@version INT, @text NVARCHAR(MAX))
RETURNS @ids TABLE (pos INT PRIMARY KEY, token NVARCHAR(MAX) ${binary}, id INT) AS
BEGIN
  DECLARE @tokenizer VARCHAR(20) = (SELECT tokenizer FROM ${schema}.nn_version WHERE version = @version);
  INSERT INTO @ids
  SELECT pos, token, COALESCE(id, 2)
  FROM ${schema}.nn_cut(@text, @tokenizer)
  LEFT JOIN ${schema}.nn_version_label ON version = @version AND label + N'.' = token + N'.';
  RETURN;
END;
GO

-- The window after a prompt, as the one row of `input`.
CREATE FUNCTION ${schema}.nn_prompt(@version INT, @prompt NVARCHAR(MAX)) RETURNS TABLE AS RETURN
  SELECT 'input' AS name, 0 AS i, n AS j, COALESCE(id, 0) AS value
  FROM ${schema}.nn_sized_layer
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
  SET @version = ${schema}.nn_outlasted(@version);
  RETURN;
END;
GO

-- Each token, and the end, with the array of the ids that come before it.
CREATE FUNCTION ${schema}.nn_windows(@version INT, @tokens NVARCHAR(MAX)) RETURNS @windows TABLE (pos INT, id INT, input NVARCHAR(MAX)) AS
BEGIN
  DECLARE @context INT = (SELECT inputs FROM ${schema}.nn_sized_layer WHERE version = @version AND layer = 0);
  INSERT INTO @windows (pos, id)
  SELECT CAST(name AS INT) + 1, COALESCE(id, 2)
  FROM ${schema}.nn_members(@tokens) LEFT JOIN ${schema}.nn_version_label ON version = @version AND label + N'.' = content + N'.';
  INSERT INTO @windows (pos, id) SELECT COUNT(*) + 1, 1 FROM @windows;
  -- Each id takes six characters, so a window is a piece of one text.
  DECLARE @ids NVARCHAR(MAX) = REPLICATE(CAST(N'    0,' AS NVARCHAR(MAX)), @context)
    + ${schema}.nn_joined((SELECT RIGHT(CONCAT('     ', id, ','), 6) AS c FROM @windows ORDER BY pos FOR XML PATH('')));
  UPDATE @windows SET input = N'[' + SUBSTRING(@ids, 6 * pos - 5, 6 * @context - 1) + N']';
  RETURN;
END;
GO

CREATE FUNCTION ${schema}.nn_score_tokens(@model NVARCHAR(MAX), @tokens NVARCHAR(MAX))
RETURNS @scores TABLE (pos INT, token NVARCHAR(MAX) ${binary}, known BIT, log_p FLOAT, expected NVARCHAR(MAX) ${binary}) AS
BEGIN
  DECLARE @version INT = ${schema}.nn_published(@model, 'language');
  DECLARE @examples ${schema}.nn_examples;
  INSERT INTO @examples SELECT pos - 1, input, id FROM ${schema}.nn_windows(@version, @tokens);
  INSERT INTO @scores
  SELECT n + 1, COALESCE(t.content, N'</s>'), CASE target WHEN 2 THEN 0 ELSE 1 END, -loss, label
  FROM ${schema}.nn_scores(@version, 0, NULL, @examples)
  JOIN ${schema}.nn_version_label ON version = @version AND id = best
  LEFT JOIN ${schema}.nn_members(@tokens) AS t ON CAST(t.name AS INT) = n;
  SET @version = ${schema}.nn_outlasted(@version);
  RETURN;
END;
GO

CREATE FUNCTION ${schema}.nn_attention(@model NVARCHAR(MAX), @text NVARCHAR(MAX))
RETURNS @weights TABLE (layer INT, head INT, pos INT, attended_pos INT) AS
BEGIN
  DECLARE @version INT = ${schema}.nn_published(@model, 'language');
  SET @version = ${schema}.nn_fail(N'only a transformer has attention, and the transformer does not run on SQL Server');
  RETURN;
END;
GO

CREATE FUNCTION ${schema}.nn_score(@model NVARCHAR(MAX), @text NVARCHAR(MAX))
RETURNS @scores TABLE (pos INT, token NVARCHAR(MAX) ${binary}, p FLOAT, log_p FLOAT, surprisal FLOAT, known BIT, expected NVARCHAR(MAX) ${binary}) AS
BEGIN
  DECLARE @version INT = ${schema}.nn_published(@model, 'language');
  DECLARE @tokens NVARCHAR(MAX) = ${schema}.nn_tokens(@text, (SELECT tokenizer FROM ${schema}.nn_version WHERE version = @version));
  INSERT INTO @scores
  SELECT pos, token, CASE WHEN log_p > -100 THEN EXP(log_p) ELSE 0 END, log_p, -log_p / LOG(CAST(2 AS FLOAT)), known, expected
  FROM ${schema}.nn_score_tokens(@model, @tokens);
  RETURN;
END;
GO
