-- sqlgrad for SQL Server 2016 SP1 and later. Run it in SSMS or with sqlcmd; it can be run again.
SET QUOTED_IDENTIFIER ON;
SET ANSI_NULLS ON;
GO

IF SCHEMA_ID(${name}) IS NULL EXEC (${create});
GO
