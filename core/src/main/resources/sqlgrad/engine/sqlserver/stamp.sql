DELETE FROM ${schema}.nn_format;
INSERT INTO ${schema}.nn_format VALUES (${format}, ${digest});
GO

SET NOEXEC OFF;
GO
