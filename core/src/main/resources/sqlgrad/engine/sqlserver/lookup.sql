CREATE FUNCTION ${schema}.nn_salted(@salt BIGINT, @cell NVARCHAR(MAX)) RETURNS FLOAT AS
BEGIN
  RETURN CASE WHEN @cell IS NOT NULL THEN ${encode/lookup/salted.sql} END;
END;
GO

CREATE FUNCTION ${schema}.nn_probe(@statistic INT, @fold BIGINT, @a FLOAT, @b FLOAT) RETURNS BIGINT AS
BEGIN
  RETURN
    ${encode/lookup/probe.sql};
END;
GO

-- The value that a lookup table has for a probe, or NULL. Each entry takes 20 characters of the JSON, so a binary search needs no parsing.
CREATE FUNCTION ${schema}.nn_look_up(@entries NVARCHAR(MAX), @probe BIGINT) RETURNS BIGINT AS
BEGIN
  DECLARE @low INT = 0, @high INT = LEN(@entries) / 20 - 1, @middle INT, @entry BIGINT;
  WHILE @low <= @high
  BEGIN
    SET @middle = (@low + @high) / 2;
    SET @entry = CAST(SUBSTRING(@entries, 20 * @middle + 2, 19) AS BIGINT);
    IF @entry / 100000 = @probe RETURN @entry % 100000;
    IF @entry / 100000 < @probe SET @low = @middle + 1; ELSE SET @high = @middle - 1;
  END;
  RETURN NULL;
END;
GO
