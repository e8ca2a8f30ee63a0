${tables}

-- A weight, with the optimiser's state for it. A version in training has its own in nn_checkpoint.
IF OBJECT_ID(${qualifier} + N'nn_version_tensor') IS NULL
CREATE TABLE ${schema}.nn_version_tensor (
  ${weight}
);

IF OBJECT_ID(${qualifier} + N'nn_checkpoint') IS NULL
CREATE TABLE ${schema}.nn_checkpoint (
  ${weight}
);

IF OBJECT_ID(${qualifier} + N'nn_version_id') IS NULL
CREATE SEQUENCE ${schema}.nn_version_id AS INT START WITH 1;

-- 0, 1, 2 and so on, for as long as a side of a matrix can be.
IF OBJECT_ID(${qualifier} + N'nn_series') IS NULL
CREATE TABLE ${schema}.nn_series (n INT PRIMARY KEY);
GO

IF EXISTS (SELECT 1 FROM ${schema}.nn_format WHERE format > ${format})
BEGIN
  RAISERROR ('these models were stored by a newer sqlgrad. Upgrade sqlgrad.', 16, 1);
  SET NOEXEC ON;
END;
GO

-- The columns that format 1 lacks.
${add_columns}
${add_slots}
GO

WITH digits (d) AS (SELECT d FROM (VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9), (10), (11)) AS listed (d))
INSERT INTO ${schema}.nn_series
SELECT ((a.d * 12 + b.d) * 12 + c.d) * 12 + e.d FROM digits AS a, digits AS b, digits AS c, digits AS e
WHERE NOT EXISTS (SELECT 1 FROM ${schema}.nn_series);
GO
