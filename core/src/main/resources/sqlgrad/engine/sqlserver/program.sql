CREATE FUNCTION ${schema}.${function}(@given ${schema}.nn_matrices READONLY, ${arguments})
RETURNS @results TABLE (name VARCHAR(40) ${binary}, i INT, j INT, value FLOAT) AS
BEGIN
  ${body}
  RETURN;
END;
GO
