-- Format 1 had other columns. A batch that names them would not compile once they are gone, so this one is text.
DECLARE @migration NVARCHAR(MAX) = ${move_values};
IF EXISTS (SELECT 1 FROM ${schema}.nn_format WHERE format = 1)
BEGIN
  BEGIN TRANSACTION;
  EXEC (@migration);
  UPDATE ${schema}.nn_format SET format = ${format};
  COMMIT;
END;
GO
