CREATE FUNCTION ${schema}.nn_known_token(@version INT, @token NVARCHAR(MAX)) RETURNS INT AS
BEGIN
  DECLARE @lowered NVARCHAR(MAX) = LOWER(@token ${english});
  DECLARE @id INT = (
    SELECT TOP (1) id FROM ${schema}.nn_version_label
    WHERE version = @version AND label + N'.' IN (@token + N'.', @lowered + N'.')
    ORDER BY CASE WHEN label = @token THEN 0 ELSE 1 END);
  IF @id IS NULL SET @id = ${schema}.nn_fail(CONCAT(N'"', @token, N'" is not in the vocabulary'));
  RETURN @id;
END;
GO

-- Ranks tokens by their cosine with b - a + c.
CREATE FUNCTION ${schema}.nn_analogy(@model NVARCHAR(MAX), @a NVARCHAR(MAX), @b NVARCHAR(MAX), @c NVARCHAR(MAX), @min_freq BIGINT = 1)
RETURNS @nearest TABLE (token NVARCHAR(MAX) ${binary}, freq BIGINT, cosine FLOAT) AS
BEGIN
  DECLARE @version INT = ${schema}.nn_published(@model, 'language');
  DECLARE @chosen TABLE (id INT, factor INT);
  INSERT INTO @chosen
  VALUES (${schema}.nn_known_token(@version, @a), -1), (${schema}.nn_known_token(@version, @b), 1), (${schema}.nn_known_token(@version, @c), 1);
  WITH
    embedding AS (SELECT i, j, value FROM ${schema}.nn_version_tensor WHERE version = @version AND layer = 0),
    aim AS (SELECT j, SUM(factor * value) AS value FROM embedding JOIN @chosen AS chosen ON id = i GROUP BY j),
    cosines AS (
      SELECT i, SUM(e.value * aim.value) / NULLIF(SQRT(SUM(e.value * e.value) * SUM(aim.value * aim.value)), 0) AS cosine
      FROM embedding AS e JOIN aim ON aim.j = e.j GROUP BY i
    )
  INSERT INTO @nearest
  SELECT label, freq, cosine FROM cosines JOIN ${schema}.nn_version_label ON version = @version AND id = i
  WHERE i > 2 AND i NOT IN (SELECT id FROM @chosen) AND freq >= COALESCE(@min_freq, 1);
  SET @version = ${schema}.nn_outlasted(@version);
  RETURN;
END;
GO

CREATE FUNCTION ${schema}.nn_neighbors(@model NVARCHAR(MAX), @token NVARCHAR(MAX), @min_freq BIGINT = 1) RETURNS TABLE AS RETURN
  SELECT token, freq, cosine FROM ${schema}.nn_analogy(@model, @token, @token, @token, @min_freq);
GO
