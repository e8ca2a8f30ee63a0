-- sqlgrad for SQL Server 2016 SP1 and later. Run it in SSMS or with sqlcmd; it can be run again.
${session_settings}
GO

IF SCHEMA_ID(${name}) IS NULL EXEC (${create});
GO

-- Matrices by name. Every cell has a row, even if it is 0.
IF TYPE_ID(${qualifier} + N'nn_matrices') IS NULL
CREATE TYPE ${schema}.nn_matrices AS TABLE (name VARCHAR(40) ${binary} NOT NULL, i INT NOT NULL, j INT NOT NULL, value FLOAT NOT NULL);

-- Examples, numbered from 0.
IF TYPE_ID(${qualifier} + N'nn_examples') IS NULL
CREATE TYPE ${schema}.nn_examples AS TABLE (n INT PRIMARY KEY, input NVARCHAR(MAX), target FLOAT);
GO
