-- sqlgrad for SQL Server 2016 SP1 and later. Run it in SSMS or with sqlcmd; it can be run again.
SET QUOTED_IDENTIFIER ON;
SET ANSI_NULLS ON;
GO

IF SCHEMA_ID(N'dbo') IS NULL EXEC (N'CREATE SCHEMA "dbo"');
GO

IF OBJECT_ID(N'"dbo"."nn_name"') IS NULL
BEGIN
  CREATE TABLE "dbo"."nn_name" (
    "model" NVARCHAR(200) COLLATE Latin1_General_BIN2 NOT NULL,
    "version" INT NULL,
    "previous" INT NULL
  );
  CREATE CLUSTERED INDEX nn_name_key ON "dbo"."nn_name" (model);
END;

IF OBJECT_ID(N'"dbo"."nn_version"') IS NULL
BEGIN
  CREATE TABLE "dbo"."nn_version" (
    "version" INT NOT NULL,
    "model" NVARCHAR(200) COLLATE Latin1_General_BIN2 NOT NULL,
    "origin" INT NOT NULL,
    "created_at" DATETIMEOFFSET NOT NULL,
    "task" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NOT NULL,
    "input_column" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL,
    "input_scale" FLOAT NULL,
    "target_column" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL,
    "target_type" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL,
    "target_center" FLOAT NULL,
    "target_scale" FLOAT NULL,
    "positive" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL,
    "tokenizer" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL,
    "min_count" INT NULL,
    "audit_threshold" FLOAT NULL,
    "loss" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NOT NULL,
    "optimizer" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NOT NULL,
    "lr" FLOAT NOT NULL,
    "schedule" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NOT NULL,
    "weight_decay" FLOAT NOT NULL,
    "batch" INT NOT NULL,
    "epochs" INT NOT NULL,
    "seed" BIGINT NOT NULL,
    "shuffle" BIT NOT NULL,
    "source" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL,
    "test_source" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL,
    "validation" FLOAT NULL,
    "split_by" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL,
    "step_limit" BIGINT NULL,
    "only_if_better" BIT NULL,
    "examples" BIGINT NOT NULL,
    "steps" BIGINT NOT NULL,
    "prior_steps" BIGINT NOT NULL,
    "prior_epochs" INT NOT NULL,
    "kept_epoch" INT NULL
  );
  CREATE CLUSTERED INDEX nn_version_key ON "dbo"."nn_version" (version, model);
END;

IF OBJECT_ID(N'"dbo"."nn_version_layer"') IS NULL
BEGIN
  CREATE TABLE "dbo"."nn_version_layer" (
    "version" INT NOT NULL,
    "layer" INT NOT NULL,
    "kind" NVARCHAR(200) COLLATE Latin1_General_BIN2 NOT NULL,
    "inputs" INT NOT NULL,
    "units" INT NOT NULL,
    "tokens" INT NULL,
    "heads" INT NULL,
    "head_width" INT NULL,
    "hidden" INT NULL
  );
  CREATE CLUSTERED INDEX nn_version_layer_key ON "dbo"."nn_version_layer" (version, layer);
END;

IF OBJECT_ID(N'"dbo"."nn_version_label"') IS NULL
BEGIN
  CREATE TABLE "dbo"."nn_version_label" (
    "version" INT NOT NULL,
    "id" INT NOT NULL,
    "label" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NOT NULL,
    "freq" BIGINT NOT NULL
  );
  CREATE CLUSTERED INDEX nn_version_label_key ON "dbo"."nn_version_label" (version, id);
END;

IF OBJECT_ID(N'"dbo"."nn_version_shape"') IS NULL
BEGIN
  CREATE TABLE "dbo"."nn_version_shape" (
    "version" INT NOT NULL,
    "shape" NVARCHAR(200) COLLATE Latin1_General_BIN2 NOT NULL
  );
  CREATE CLUSTERED INDEX nn_version_shape_key ON "dbo"."nn_version_shape" (version, shape);
END;

IF OBJECT_ID(N'"dbo"."nn_held_out"') IS NULL
BEGIN
  CREATE TABLE "dbo"."nn_held_out" (
    "version" INT NOT NULL,
    "shape" NVARCHAR(200) COLLATE Latin1_General_BIN2 NOT NULL,
    "tokens" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NOT NULL
  );
  CREATE CLUSTERED INDEX nn_held_out_key ON "dbo"."nn_held_out" (version, shape);
END;

IF OBJECT_ID(N'"dbo"."nn_accepted"') IS NULL
BEGIN
  CREATE TABLE "dbo"."nn_accepted" (
    "model" NVARCHAR(200) COLLATE Latin1_General_BIN2 NOT NULL,
    "shape" NVARCHAR(200) COLLATE Latin1_General_BIN2 NOT NULL,
    "text" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NOT NULL
  );
  CREATE CLUSTERED INDEX nn_accepted_key ON "dbo"."nn_accepted" (model, shape);
END;

IF OBJECT_ID(N'"dbo"."nn_follow"') IS NULL
BEGIN
  CREATE TABLE "dbo"."nn_follow" (
    "model" NVARCHAR(200) COLLATE Latin1_General_BIN2 NOT NULL,
    "after_token" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NOT NULL,
    "token" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NOT NULL
  );
  CREATE CLUSTERED INDEX nn_follow_key ON "dbo"."nn_follow" (model);
END;

IF OBJECT_ID(N'"dbo"."nn_version_feature"') IS NULL
BEGIN
  CREATE TABLE "dbo"."nn_version_feature" (
    "version" INT NOT NULL,
    "feature" INT NOT NULL,
    "column_name" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NOT NULL,
    "kind" NVARCHAR(200) COLLATE Latin1_General_BIN2 NOT NULL,
    "reason" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NOT NULL,
    "first" INT NOT NULL,
    "width" INT NOT NULL,
    "categories" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL
  );
  CREATE CLUSTERED INDEX nn_version_feature_key ON "dbo"."nn_version_feature" (version, feature);
END;

IF OBJECT_ID(N'"dbo"."nn_version_input"') IS NULL
BEGIN
  CREATE TABLE "dbo"."nn_version_input" (
    "version" INT NOT NULL,
    "j" INT NOT NULL,
    "feature" INT NOT NULL,
    "raw" INT NOT NULL,
    "start" FLOAT NOT NULL,
    "stop" FLOAT NOT NULL,
    "low" FLOAT NOT NULL,
    "high" FLOAT NOT NULL,
    "blank" FLOAT NOT NULL,
    "typical" FLOAT NOT NULL
  );
  CREATE CLUSTERED INDEX nn_version_input_key ON "dbo"."nn_version_input" (version, j);
END;

IF OBJECT_ID(N'"dbo"."nn_version_epoch"') IS NULL
BEGIN
  CREATE TABLE "dbo"."nn_version_epoch" (
    "version" INT NOT NULL,
    "epoch" INT NOT NULL,
    "steps" BIGINT NOT NULL,
    "examples" BIGINT NOT NULL,
    "loss" FLOAT NOT NULL,
    "lr" FLOAT NOT NULL,
    "elapsed_ms" FLOAT NOT NULL,
    "validation_loss" FLOAT NULL,
    "validation_accuracy" FLOAT NULL,
    "test_loss" FLOAT NULL,
    "test_accuracy" FLOAT NULL,
    "table_rows" BIGINT NULL,
    "buffer_hits" BIGINT NULL,
    "buffer_reads" BIGINT NULL,
    "temp_bytes" BIGINT NULL
  );
  CREATE CLUSTERED INDEX nn_version_epoch_key ON "dbo"."nn_version_epoch" (version, epoch);
END;

IF OBJECT_ID(N'"dbo"."nn_format"') IS NULL
BEGIN
  CREATE TABLE "dbo"."nn_format" (
    "format" INT NOT NULL,
    "routines" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NOT NULL
  );
  CREATE CLUSTERED INDEX nn_format_key ON "dbo"."nn_format" (format);
END;

-- A weight, with the optimiser's state for it. A version in training has its own in nn_checkpoint.
IF OBJECT_ID(N'"dbo".' + N'nn_version_tensor') IS NULL
CREATE TABLE "dbo".nn_version_tensor (
  version INT, layer INT, parameter VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT,
  value FLOAT NOT NULL DEFAULT 0,
  velocity FLOAT NOT NULL DEFAULT 0,
  mean FLOAT NOT NULL DEFAULT 0,
  variance FLOAT NOT NULL DEFAULT 0,
  PRIMARY KEY (version, layer, parameter, i, j)
);

IF OBJECT_ID(N'"dbo".' + N'nn_checkpoint') IS NULL
CREATE TABLE "dbo".nn_checkpoint (
  version INT, layer INT, parameter VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT,
  value FLOAT NOT NULL DEFAULT 0,
  velocity FLOAT NOT NULL DEFAULT 0,
  mean FLOAT NOT NULL DEFAULT 0,
  variance FLOAT NOT NULL DEFAULT 0,
  PRIMARY KEY (version, layer, parameter, i, j)
);

IF OBJECT_ID(N'"dbo".' + N'nn_version_id') IS NULL
CREATE SEQUENCE "dbo".nn_version_id AS INT START WITH 1;

-- 0, 1, 2 and so on, for as long as a side of a matrix can be.
IF OBJECT_ID(N'"dbo".' + N'nn_series') IS NULL
CREATE TABLE "dbo".nn_series (n INT PRIMARY KEY);

-- Matrices by name. Every cell has a row, even if it is 0.
IF TYPE_ID(N'"dbo".' + N'nn_matrices') IS NULL
CREATE TYPE "dbo".nn_matrices AS TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2 NOT NULL, i INT NOT NULL, j INT NOT NULL, value FLOAT NOT NULL);
GO

IF EXISTS (SELECT 1 FROM "dbo".nn_format WHERE format > 1)
BEGIN
  RAISERROR ('these models were stored by a newer sqlgrad. Upgrade sqlgrad.', 16, 1);
  SET NOEXEC ON;
END;
GO

WITH digits (d) AS (SELECT d FROM (VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9), (10), (11)) AS listed (d))
INSERT INTO "dbo".nn_series
SELECT ((a.d * 12 + b.d) * 12 + c.d) * 12 + e.d FROM digits AS a, digits AS b, digits AS c, digits AS e
WHERE NOT EXISTS (SELECT 1 FROM "dbo".nn_series);
GO

-- SQL Server 2016 has CREATE OR ALTER, and Babelfish does not.
DROP PROCEDURE IF EXISTS "dbo".nn_train;
DROP PROCEDURE IF EXISTS "dbo".nn_prepare;
DROP PROCEDURE IF EXISTS "dbo".nn_end_epoch;
DROP PROCEDURE IF EXISTS "dbo".nn_steps;
DROP PROCEDURE IF EXISTS "dbo".nn_read_batch;
DROP PROCEDURE IF EXISTS "dbo".nn_create_language_model;
DROP PROCEDURE IF EXISTS "dbo".nn_create_model;
DROP PROCEDURE IF EXISTS "dbo".nn_complete;
DROP PROCEDURE IF EXISTS "dbo".nn_check_recipe;
DROP PROCEDURE IF EXISTS "dbo".nn_within;
DROP PROCEDURE IF EXISTS "dbo".nn_drop_model;
DROP PROCEDURE IF EXISTS "dbo".nn_publish;
DROP PROCEDURE IF EXISTS "dbo".nn_sweep;
DROP PROCEDURE IF EXISTS "dbo".nn_lease;
DROP PROCEDURE IF EXISTS "dbo".nn_vector_examples;
DROP PROCEDURE IF EXISTS "dbo".nn_window_examples;
DROP PROCEDURE IF EXISTS "dbo".nn_read_tokens;
DROP PROCEDURE IF EXISTS "dbo".nn_read_records;
DROP FUNCTION IF EXISTS "dbo".nn_trace;
DROP FUNCTION IF EXISTS "dbo".nn_predict;
DROP FUNCTION IF EXISTS "dbo".nn_vector_input;
DROP PROCEDURE IF EXISTS "dbo".nn_generate;
DROP FUNCTION IF EXISTS "dbo".nn_neighbors;
DROP FUNCTION IF EXISTS "dbo".nn_analogy;
DROP FUNCTION IF EXISTS "dbo".nn_known_token;
DROP FUNCTION IF EXISTS "dbo".nn_score;
DROP FUNCTION IF EXISTS "dbo".nn_next_token;
DROP FUNCTION IF EXISTS "dbo".nn_prompt;
DROP FUNCTION IF EXISTS "dbo".nn_token_ids;
DROP FUNCTION IF EXISTS "dbo".nn_tokenize;
DROP FUNCTION IF EXISTS "dbo".nn_backpropagate;
DROP FUNCTION IF EXISTS "dbo".nn_apply;
DROP FUNCTION IF EXISTS "dbo".nn_forward;
DROP FUNCTION IF EXISTS "dbo".nn_parameters;
DROP FUNCTION IF EXISTS "dbo".nn_prediction;
DROP FUNCTION IF EXISTS "dbo".nn_losses;
DROP FUNCTION IF EXISTS "dbo".nn_loss;
DROP FUNCTION IF EXISTS "dbo".nn_backward_embedding;
DROP FUNCTION IF EXISTS "dbo".nn_forward_embedding;
DROP FUNCTION IF EXISTS "dbo".nn_backward_dense;
DROP FUNCTION IF EXISTS "dbo".nn_forward_dense;
DROP FUNCTION IF EXISTS "dbo".nn_backward_dense_sigmoid;
DROP FUNCTION IF EXISTS "dbo".nn_forward_dense_sigmoid;
DROP FUNCTION IF EXISTS "dbo".nn_backward_dense_tanh;
DROP FUNCTION IF EXISTS "dbo".nn_forward_dense_tanh;
DROP FUNCTION IF EXISTS "dbo".nn_backward_dense_relu;
DROP FUNCTION IF EXISTS "dbo".nn_forward_dense_relu;
DROP FUNCTION IF EXISTS "dbo".nn_spell;
DROP FUNCTION IF EXISTS "dbo".nn_tokens;
DROP FUNCTION IF EXISTS "dbo".nn_prose_tokens;
DROP FUNCTION IF EXISTS "dbo".nn_sql_tokens;
DROP FUNCTION IF EXISTS "dbo".nn_close;
DROP FUNCTION IF EXISTS "dbo".nn_sql_words;
DROP FUNCTION IF EXISTS "dbo".nn_lower_ascii;
DROP FUNCTION IF EXISTS "dbo".nn_has_escapes;
DROP FUNCTION IF EXISTS "dbo".nn_unquote;
DROP FUNCTION IF EXISTS "dbo".nn_skip;
DROP FUNCTION IF EXISTS "dbo".nn_class;
DROP FUNCTION IF EXISTS "dbo".nn_elements;
DROP FUNCTION IF EXISTS "dbo".nn_published;
DROP FUNCTION IF EXISTS "dbo".nn_random;
DROP PROCEDURE IF EXISTS "dbo".nn_refuse;
DROP FUNCTION IF EXISTS "dbo".nn_fail;
DROP VIEW IF EXISTS "dbo".nn_run;
DROP VIEW IF EXISTS "dbo".nn_vocab;
DROP VIEW IF EXISTS "dbo".nn_weight;
DROP VIEW IF EXISTS "dbo".nn_model;
DROP VIEW IF EXISTS "dbo".nn_model_version;
DROP VIEW IF EXISTS "dbo".nn_layer;
DROP VIEW IF EXISTS "dbo".nn_version_parameter;
DROP FUNCTION IF EXISTS "dbo".nn_joined;
GO

-- FOR XML is how SQL Server 2016 joins text. This takes the tags off a column that is named c.
CREATE FUNCTION "dbo".nn_joined(@xml NVARCHAR(MAX)) RETURNS NVARCHAR(MAX) AS
BEGIN
  RETURN REPLACE(REPLACE(@xml, N'<c>', N''), N'</c>', N'');
END;
GO

-- The tensors that each version's layers declare.
CREATE VIEW "dbo".nn_version_parameter AS
SELECT version, layer, parameter COLLATE Latin1_General_BIN2 AS parameter, height, width, mean, SQRT(CAST(gain AS FLOAT) / width) AS deviation,
       CASE WHEN layer = 0 THEN parameter ELSE CONCAT('layer', layer, '.', parameter) END COLLATE Latin1_General_BIN2 AS tensor
FROM "dbo".nn_version_layer
CROSS APPLY (VALUES
  ('dense_relu', 'weight', units, inputs, 0, 2e0),
  ('dense_relu', 'bias', units, 1, 0, 0e0),
  ('dense_tanh', 'weight', units, inputs, 0, 2e0),
  ('dense_tanh', 'bias', units, 1, 0, 0e0),
  ('dense_sigmoid', 'weight', units, inputs, 0, 2e0),
  ('dense_sigmoid', 'bias', units, 1, 0, 0e0),
  ('dense', 'weight', units, inputs, 0, 2e0),
  ('dense', 'bias', units, 1, 0, 0e0),
  ('embedding', 'embedding', tokens, units, 0, 2e0),
  ('sequence_embedding', 'embedding', tokens, units, 0, 0.25e0),
  ('sequence_embedding', 'position_embedding', inputs, units, 0, 0.25e0),
  ('transformer_block', 'attention_gain', inputs, 1, 1, 0e0),
  ('transformer_block', 'attention_shift', inputs, 1, 0, 0e0),
  ('transformer_block', 'query_weight', head_width * heads, inputs, 0, 0.25e0),
  ('transformer_block', 'key_weight', head_width * heads, inputs, 0, 0.25e0),
  ('transformer_block', 'value_weight', head_width * heads, inputs, 0, 0.25e0),
  ('transformer_block', 'join_weight', inputs, head_width * heads, 0, 0.25e0),
  ('transformer_block', 'feed_gain', inputs, 1, 1, 0e0),
  ('transformer_block', 'feed_shift', inputs, 1, 0, 0e0),
  ('transformer_block', 'up_weight', hidden, inputs, 0, 0.25e0),
  ('transformer_block', 'up_bias', hidden, 1, 0, 0e0),
  ('transformer_block', 'down_weight', inputs, hidden, 0, 0.25e0),
  ('transformer_block', 'down_bias', inputs, 1, 0, 0e0),
  ('layer_norm', 'gain', inputs, 1, 1, 0e0),
  ('layer_norm', 'shift', inputs, 1, 0, 0e0)
) AS declared (of_kind, parameter, height, width, mean, gain)
WHERE kind = of_kind COLLATE Latin1_General_BIN2;
GO

CREATE VIEW "dbo".nn_layer AS
SELECT model, layer, kind, inputs, units, heads,
       (SELECT SUM(CAST(height AS BIGINT) * width) FROM "dbo".nn_version_parameter AS p
        WHERE p.version = l.version AND p.layer = l.layer) AS parameters
FROM "dbo".nn_name AS n
JOIN "dbo".nn_version_layer AS l ON l.version = n.version;
GO

CREATE VIEW "dbo".nn_model_version AS
SELECT v.model, v.version,
       CASE v.version WHEN n.version THEN 'published' WHEN previous THEN 'previous' ELSE 'unfinished' END AS state, task,
       "dbo".nn_joined((
         SELECT CASE layer WHEN 0 THEN CONCAT(inputs, 'x', units)
                           WHEN 1 THEN CONCAT(CASE WHEN task <> 'language' THEN inputs END, '-', units)
                           ELSE CONCAT('-', units) END AS c
         FROM "dbo".nn_version_layer WHERE version = v.version ORDER BY layer FOR XML PATH(''))) AS shape,
       (SELECT SUM(CAST(height AS BIGINT) * width) FROM "dbo".nn_version_parameter WHERE version = v.version) AS parameters,
       input_column, target_column, input_scale, positive, tokenizer, loss, optimizer, lr, schedule, weight_decay, batch,
       prior_epochs + epochs AS epochs, seed, shuffle, examples, steps, kept_epoch, created_at
FROM "dbo".nn_name AS n
JOIN "dbo".nn_version AS v ON v.model = n.model;
GO

CREATE VIEW "dbo".nn_model AS
SELECT * FROM "dbo".nn_model_version WHERE state = 'published';
GO

CREATE VIEW "dbo".nn_weight AS
SELECT model, tensor, i, j, value
FROM "dbo".nn_name AS n
JOIN "dbo".nn_version_parameter AS p ON p.version = n.version
JOIN "dbo".nn_version_tensor AS t ON t.version = p.version AND t.layer = p.layer AND t.parameter = p.parameter;
GO

CREATE VIEW "dbo".nn_vocab AS
SELECT n.model, id AS token_id, label AS token, freq
FROM "dbo".nn_name AS n
JOIN "dbo".nn_version AS v ON v.version = n.version
JOIN "dbo".nn_version_label AS l ON l.version = n.version
WHERE task = 'language';
GO

-- While a model is trained further, it shows the epochs of the version in training.
CREATE VIEW "dbo".nn_run AS
SELECT n.model, epoch, e.steps, e.loss, elapsed_ms, e.examples, e.lr, validation_loss, validation_accuracy, test_loss, test_accuracy
FROM "dbo".nn_name AS n
JOIN "dbo".nn_version_epoch AS e
  ON e.version = COALESCE((SELECT version FROM "dbo".nn_model_version WHERE model = n.model AND state = 'unfinished'), n.version);
GO

-- A function cannot throw, but a failed cast quotes its text.
CREATE FUNCTION "dbo".nn_fail(@message NVARCHAR(400)) RETURNS INT AS
BEGIN
  RETURN CAST(@message AS INT);
END;
GO

CREATE PROCEDURE "dbo".nn_refuse @message NVARCHAR(2000) AS
BEGIN
  SET @message = REPLACE(@message, N'%', N'%%');
  IF @message IS NOT NULL THROW 50000, @message, 1;
END;
GO

-- Uniform in (0, 1), from 52 bits of SHA-256: for an ASCII key, the same number on every engine.
CREATE FUNCTION "dbo".nn_random(@seed BIGINT, @key NVARCHAR(4000)) RETURNS FLOAT AS
BEGIN
  RETURN ((CAST(SUBSTRING(HASHBYTES('SHA2_256', CAST(CONCAT(@seed, ':', @key) AS VARCHAR(8000))), 1, 7) AS BIGINT) / 16 + CAST(0.5 AS FLOAT)) / 4503599627370496);
END;
GO

-- The version that a name points to. Comparisons ignore trailing spaces, so here and wherever tokens
-- or labels are compared, a dot is put after both sides.
CREATE FUNCTION "dbo".nn_published(@name NVARCHAR(MAX), @wanted_task VARCHAR(20)) RETURNS INT AS
BEGIN
  DECLARE @version INT, @task VARCHAR(20);
  SELECT @version = v.version, @task = task
  FROM "dbo".nn_name AS n JOIN "dbo".nn_version AS v ON v.version = n.version
  WHERE n.model + N'.' = @name + N'.';
  IF @version IS NULL
    RETURN "dbo".nn_fail(CONCAT(N'there is no model "', @name, N'"'));
  IF @wanted_task <> @task
    RETURN "dbo".nn_fail(CONCAT(N'model "', @name, N'" is not a ', CASE @wanted_task WHEN 'language' THEN N'language model' ELSE N'classifier' END));
  RETURN @version;
END;
GO

-- The elements of a JSON array, from 0. One that is no number is NULL.
CREATE FUNCTION "dbo".nn_elements(@vector NVARCHAR(MAX)) RETURNS TABLE AS RETURN
  SELECT CAST([key] AS INT) AS j, CASE WHEN type = 2 THEN CAST(value AS FLOAT) END AS value FROM OPENJSON(@vector);
GO

-- 'a' for a letter, '9' for a digit, ' ' for any kind of space and '.' for anything else.
CREATE FUNCTION "dbo".nn_class(@code INT) RETURNS CHAR(1) AS
BEGIN
  RETURN CASE WHEN @code BETWEEN 48 AND 57 THEN '9'
              WHEN @code BETWEEN 65 AND 90
                OR @code BETWEEN 95 AND 95
                OR @code BETWEEN 97 AND 122
                OR @code BETWEEN 161 AND 8191
                OR @code BETWEEN 8204 AND 8215
                OR @code BETWEEN 8222 AND 8231
                OR @code BETWEEN 8240 AND 12287
                OR @code BETWEEN 12289 AND 65278
                OR @code BETWEEN 65280 AND 1114111 THEN 'a'
              WHEN @code BETWEEN 1 AND 32
                OR @code BETWEEN 127 AND 160
                OR @code BETWEEN 8192 AND 8203
                OR @code BETWEEN 8232 AND 8232
                OR @code BETWEEN 8233 AND 8233
                OR @code BETWEEN 8239 AND 8239
                OR @code BETWEEN 12288 AND 12288
                OR @code BETWEEN 65279 AND 65279 THEN ' '
              ELSE '.' END;
END;
GO

-- The first place, from some place on, that holds neither one of some classes nor one of some characters.
CREATE FUNCTION "dbo".nn_skip(@text NVARCHAR(MAX), @at INT, @classes VARCHAR(3), @others NVARCHAR(20)) RETURNS INT AS
BEGIN
  WHILE CHARINDEX("dbo".nn_class(UNICODE(SUBSTRING(@text COLLATE Latin1_General_BIN2, @at, 1))), @classes) > 0
     OR CHARINDEX(SUBSTRING(@text COLLATE Latin1_General_BIN2, @at, 1), @others COLLATE Latin1_General_BIN2) > 0
    SET @at += 1;
  RETURN @at;
END;
GO

-- The place after a quotation that opens at some place; 0 if it is never closed.
CREATE FUNCTION "dbo".nn_unquote(@text NVARCHAR(MAX), @at INT, @escapes BIT) RETURNS INT AS
BEGIN
  DECLARE @quote NCHAR(1) = SUBSTRING(@text COLLATE Latin1_General_BIN2, @at, 1), @next INT, @backslash INT;
  SET @at += 1;
  WHILE 1 = 1
  BEGIN
    SET @next = CHARINDEX(@quote, @text COLLATE Latin1_General_BIN2, @at);
    IF @next = 0 RETURN 0;
    SET @backslash = CASE WHEN @escapes = 1 THEN CHARINDEX(NCHAR(92), SUBSTRING(@text COLLATE Latin1_General_BIN2, @at, @next - @at)) ELSE 0 END;
    IF @backslash > 0 SET @at += @backslash + 1;
    ELSE IF UNICODE(SUBSTRING(@text COLLATE Latin1_General_BIN2, @next + 1, 1)) = UNICODE(@quote) SET @at = @next + 2;
    ELSE BREAK;
  END;
  RETURN @next + 1;
END;
GO

-- A backslash escapes a quote, as in MySQL, only where the standard reading fails.
CREATE FUNCTION "dbo".nn_has_escapes(@text NVARCHAR(MAX)) RETURNS BIT AS
BEGIN
  IF CHARINDEX(NCHAR(92) + N'''', @text COLLATE Latin1_General_BIN2) + CHARINDEX(NCHAR(92) + N'"', @text COLLATE Latin1_General_BIN2) = 0 RETURN 0;
  DECLARE @at INT = 1, @code INT = UNICODE(@text COLLATE Latin1_General_BIN2);
  WHILE @code IS NOT NULL
  BEGIN
    IF @code = 92 RETURN 1;
    IF @code IN (34, 39)
    BEGIN
      SET @at = "dbo".nn_unquote(@text, @at, 0);
      SET @code = UNICODE(SUBSTRING(@text COLLATE Latin1_General_BIN2, @at, 1));
      IF @at = 0 OR @code IN (34, 39) OR (@code < 128 AND "dbo".nn_class(@code) IN ('a', '9')) RETURN 1;
    END;
    SET @at += 1;
    SET @code = UNICODE(NULLIF(SUBSTRING(@text COLLATE Latin1_General_BIN2, @at, 1) + N'.', N'.'));
  END;
  RETURN 0;
END;
GO

CREATE FUNCTION "dbo".nn_lower_ascii(@text NVARCHAR(MAX)) RETURNS NVARCHAR(MAX) AS
BEGIN
  DECLARE @code INT = 65;
  WHILE @code <= 90
  BEGIN
    SET @text = REPLACE(@text COLLATE Latin1_General_BIN2, NCHAR(@code), NCHAR(@code + 32));
    SET @code += 1;
  END;
  RETURN @text;
END;
GO

-- Cuts SQL into words, as the other engines' regular expressions do. Whatever is opened and never
-- closed runs to the end. A literal is 's' for a string, 'n' for a number or 'p' for a parameter.
CREATE FUNCTION "dbo".nn_sql_words(@original NVARCHAR(MAX))
RETURNS @words TABLE (pos INT PRIMARY KEY, word NVARCHAR(MAX) COLLATE Latin1_General_BIN2, literal CHAR(1)) AS
BEGIN
  DECLARE @length INT = LEN(@original COLLATE Latin1_General_BIN2 + N'.') - 1, @escapes BIT = "dbo".nn_has_escapes(@original);
  -- Line ends past the end, so that looking ahead always finds a character.
  DECLARE @text NVARCHAR(MAX) = "dbo".nn_lower_ascii(@original) + REPLICATE(NCHAR(10), 4);
  DECLARE @at INT = 1, @stop INT, @pos INT = 0, @depth INT, @literal CHAR(1);
  DECLARE @one NVARCHAR(8), @two NVARCHAR(8), @three NVARCHAR(8), @class CHAR(1), @second CHAR(1), @tag NVARCHAR(MAX);
  WHILE @at <= @length
  BEGIN
    -- A bar ends each look ahead, so that a trailing space counts.
    SELECT @one = SUBSTRING(@text COLLATE Latin1_General_BIN2, @at, 1), @two = SUBSTRING(@text COLLATE Latin1_General_BIN2, @at, 2) + N'|', @three = SUBSTRING(@text COLLATE Latin1_General_BIN2, @at, 3) + N'|',
           @class = "dbo".nn_class(UNICODE(SUBSTRING(@text COLLATE Latin1_General_BIN2, @at, 1))),
           @second = "dbo".nn_class(UNICODE(SUBSTRING(@text COLLATE Latin1_General_BIN2, @at + 1, 1))), @literal = NULL, @stop = @at + 1;

    IF @class = ' '
      SET @literal = '-';
    ELSE IF @two COLLATE Latin1_General_BIN2 IN (N'--|', N'# |', N'#' + NCHAR(9) + N'|')
      SELECT @literal = '-', @stop = MIN(NULLIF(CHARINDEX(NCHAR(code), @text COLLATE Latin1_General_BIN2, @at), 0)) FROM (VALUES (10), (13)) AS ends (code);
    ELSE IF @two COLLATE Latin1_General_BIN2 = N'/' + N'*|'
    BEGIN
      SELECT @literal = '-', @depth = 1, @stop = @at + 2;
      WHILE @depth > 0 AND @stop <= @length
        SELECT @depth += step, @stop += 1 + ABS(step)
        FROM (SELECT CASE SUBSTRING(@text COLLATE Latin1_General_BIN2, @stop, 2) WHEN N'/' + N'*' THEN 1 WHEN N'*' + N'/' THEN -1 ELSE 0 END AS step) AS seen;
    END
    ELSE IF @three COLLATE Latin1_General_BIN2 = N'q''[|'
      SELECT @literal = 's', @stop = NULLIF(CHARINDEX(N']''', @text COLLATE Latin1_General_BIN2, @at + 3), 0) + 2;
    ELSE IF UNICODE(@one) = 39 OR @two COLLATE Latin1_General_BIN2 IN (N'e''|', N'n''|', N'x''|', N'b''|') OR @three COLLATE Latin1_General_BIN2 = N'u&''|'
      SELECT @literal = 's', @stop = "dbo".nn_unquote(@text, CHARINDEX(N'''', @text COLLATE Latin1_General_BIN2, @at), CASE UNICODE(@one) WHEN 101 THEN 1 ELSE @escapes END);
    ELSE IF UNICODE(@one) IN (34, 96)
    BEGIN
      SET @stop = "dbo".nn_unquote(@text, @at, CASE UNICODE(@one) WHEN 34 THEN @escapes ELSE 0 END);
      -- An unclosed name may have swallowed a secret.
      SET @literal = CASE WHEN @stop = 0 THEN 's' END;
    END
    ELSE IF UNICODE(@one) IN (8216, 8220)
      SELECT @literal = 's', @stop = MIN(NULLIF(CHARINDEX(NCHAR(code), @text COLLATE Latin1_General_BIN2, @at), 0)) + 1 FROM (VALUES (8217), (8221)) AS ends (code);
    ELSE IF @class = 'a'
      SET @stop = "dbo".nn_skip(@text, @at, 'a9', N'$');
    ELSE IF @class = '9' OR (UNICODE(@one) = 46 AND @second = '9')
    BEGIN
      SELECT @literal = 'n', @stop = "dbo".nn_skip(@text, @at, '9', N'_');
      IF UNICODE(SUBSTRING(@text COLLATE Latin1_General_BIN2, @stop, 1)) = 46 SET @stop = "dbo".nn_skip(@text, @stop + 1, '9', N'');
      IF SUBSTRING(@text COLLATE Latin1_General_BIN2, @stop, 2) IN (N'e+', N'e-') AND "dbo".nn_class(UNICODE(SUBSTRING(@text COLLATE Latin1_General_BIN2, @stop + 2, 1))) = '9' SET @stop += 2;
      WHILE UNICODE(SUBSTRING(@text COLLATE Latin1_General_BIN2, @stop, 1)) < 128 AND "dbo".nn_class(UNICODE(SUBSTRING(@text COLLATE Latin1_General_BIN2, @stop, 1))) IN ('a', '9') SET @stop += 1;
    END
    ELSE IF UNICODE(@one) = 63 OR (UNICODE(@one) = 36 AND @second = '9')
      SELECT @literal = 'p', @stop = "dbo".nn_skip(@text, @at + 1, '9', N'');
    ELSE IF UNICODE(@one) IN (58, 64) AND @second = 'a'
      SELECT @literal = 'p', @stop = "dbo".nn_skip(@text, @at + 1, 'a9', N'');
    ELSE IF @two COLLATE Latin1_General_BIN2 = N'%s|' AND "dbo".nn_skip(@text, @at + 1, 'a9', N'') = @at + 2
      SELECT @literal = 'p', @stop = @at + 2;
    ELSE IF @two COLLATE Latin1_General_BIN2 = N'%(|' AND SUBSTRING(@text COLLATE Latin1_General_BIN2, NULLIF("dbo".nn_skip(@text, @at + 2, 'a9', N''), @at + 2), 2) = N')s'
      SELECT @literal = 'p', @stop = "dbo".nn_skip(@text, @at + 2, 'a9', N'') + 2;
    ELSE IF UNICODE(@one) = 36 AND UNICODE(SUBSTRING(@text COLLATE Latin1_General_BIN2, "dbo".nn_skip(@text, @at + 1, 'a9', N''), 1)) = 36
    BEGIN
      SET @tag = SUBSTRING(@original COLLATE Latin1_General_BIN2, @at, "dbo".nn_skip(@text, @at + 1, 'a9', N'') + 1 - @at);
      SELECT @literal = 's', @stop = NULLIF(CHARINDEX(@tag, @original COLLATE Latin1_General_BIN2, @at + LEN(@tag COLLATE Latin1_General_BIN2)), 0) + LEN(@tag COLLATE Latin1_General_BIN2);
    END
    ELSE IF UNICODE(@one) = 35 AND @second = 'a'
      SET @stop = "dbo".nn_skip(@text, @at + 1, 'a9', N'$');
    ELSE IF @two COLLATE Latin1_General_BIN2 IN (N'@@|', N'##|') AND "dbo".nn_class(UNICODE(SUBSTRING(@text COLLATE Latin1_General_BIN2, @at + 2, 1))) = 'a'
      SET @stop = "dbo".nn_skip(@text, @at + 2, 'a9', N'$');
    ELSE IF UNICODE(@one) = 91
    BEGIN
      -- Brackets hold a name only if they hold words, so that ARRAY['x'] and a[1] stay apart.
      SET @depth = "dbo".nn_skip(@text, @at + 1, '9', N' ');
      IF "dbo".nn_skip(@text, @depth, 'a', N'#%') > @depth
      BEGIN
        SET @depth = "dbo".nn_skip(@text, @depth, 'a9', N' #%/.&?()-');
        WHILE UNICODE(SUBSTRING(@text COLLATE Latin1_General_BIN2, @depth, 1)) = 39 AND "dbo".nn_class(UNICODE(SUBSTRING(@text COLLATE Latin1_General_BIN2, @depth + 1, 1))) = 'a'
          SET @depth = "dbo".nn_skip(@text, @depth + 1, 'a9', N' #%/.&?()-');
        IF UNICODE(SUBSTRING(@text COLLATE Latin1_General_BIN2, @depth, 1)) = 93 SET @stop = @depth + 1;
      END;
    END
    ELSE IF @second = '.'
      SELECT @stop = @at + COALESCE(MAX(LEN(operator)), 1)
      FROM (VALUES (N'!~~*'), (N'<=>'), (N'<->'), (N'<#>'), (N'!~~'), (N'~~*'), (N'->>'), (N'#>>'), (N'!~*'), (N'::'), (N'~~'), (N'//'),
                   (N'**'), (N'^@'), (N'<>'), (N'<='), (N'>='), (N'!='), (N'||'), (N'->'), (N'#>'), (N'=>'), (N':='), (N'=='), (N'@>'),
                   (N'<@'), (N'@@'), (N'&&'), (N'<<'), (N'>>'), (N'!~'), (N'~*')) AS operators (operator)
      WHERE SUBSTRING(@text COLLATE Latin1_General_BIN2, @at, LEN(operator)) = operator;

    SET @stop = CASE WHEN @stop BETWEEN 1 AND @length THEN @stop ELSE @length + 1 END;
    IF @literal IS NULL OR @literal <> '-'
    BEGIN
      SET @pos += 1;
      INSERT INTO @words VALUES (@pos, SUBSTRING(@text COLLATE Latin1_General_BIN2, @at, @stop - @at), @literal);
    END;
    SET @at = @stop;
  END;
  RETURN;
END;
GO

-- The place after the bracket that closes the one at some place, or else after the end.
CREATE FUNCTION "dbo".nn_close(@outline VARCHAR(MAX), @at INT) RETURNS INT AS
BEGIN
  DECLARE @depth INT = 1;
  WHILE @depth > 0 AND @at < LEN(@outline)
  BEGIN
    SET @at += 1;
    SET @depth += CASE SUBSTRING(@outline, @at, 1) WHEN '(' THEN 1 WHEN ')' THEN -1 ELSE 0 END;
  END;
  RETURN @at + 1;
END;
GO

-- Words, with their literals and IN lists folded.
CREATE FUNCTION "dbo".nn_sql_tokens(@text NVARCHAR(MAX)) RETURNS @tokens TABLE (pos INT, token NVARCHAR(MAX) COLLATE Latin1_General_BIN2) AS
BEGIN
  DECLARE @folded TABLE (pos INT PRIMARY KEY, token NVARCHAR(MAX) COLLATE Latin1_General_BIN2, mark CHAR(1));
  INSERT INTO @folded
  SELECT pos, token,
         CASE WHEN token IN (N'<str>', N'<num>', N'<param>') THEN 'v' WHEN token IN (N'(', N')', N',', N'.') THEN token
              WHEN back1 = N'::' THEN 't' WHEN token = N'::' THEN 'c' WHEN UNICODE(token) = 34 THEN 'q'
              WHEN token IN (N'null', N'true', N'false') THEN 'n' WHEN token IN (N'-', N'+', N'date', N'timestamp') THEN 'p'
              WHEN token = N'in' THEN 'i' WHEN token = N'values' THEN 'r' WHEN token = N'select' THEN 's' ELSE 'o' END
  FROM (
    SELECT pos, back1, CASE
      WHEN literal IS NOT NULL THEN CASE literal WHEN 's' THEN N'<str>' WHEN 'n' THEN N'<num>' ELSE N'<param>' END
      WHEN back2 = N'identified' AND back1 = N'by' AND word <> N'password' THEN N'<str>'
      WHEN UNICODE(word) = 34 AND COALESCE(ahead, N'') NOT IN (N'.', N'(')
           AND (back1 IN (N'=', N'==', N'<=>', N'<>', N'!=', N'<', N'<=', N'>', N'>=', N'like', N'ilike',
                          N'rlike', N'regexp', N'glob', N'between', N'is', N'binary', N'password')
                OR (back2 IN (N'=', N'<>', N'!=') AND back1 = N'(')
                OR (back4 = N'identified' AND back1 = N'by')
                OR (back3 = N'between' AND back1 = N'and')) THEN N'<str>'
      ELSE word END AS token
    FROM (SELECT pos, word, literal, LEAD(word) OVER (ORDER BY pos) AS ahead,
                 LAG(word, 1) OVER (ORDER BY pos) AS back1, LAG(word, 2) OVER (ORDER BY pos) AS back2,
                 LAG(word, 3) OVER (ORDER BY pos) AS back3, LAG(word, 4) OVER (ORDER BY pos) AS back4
          FROM "dbo".nn_sql_words(@text)) AS neighbours
  ) AS words;

  -- With a letter for each token, lists can be told by replacing text.
  DECLARE @outline VARCHAR(MAX) = "dbo".nn_joined((SELECT mark AS c FROM @folded ORDER BY pos FOR XML PATH('')));
  DECLARE @at INT = 1, @stop INT, @list VARCHAR(MAX), @round INT;
  WHILE @at < LEN(@outline)
  BEGIN
    IF SUBSTRING(@outline, @at, 2) IN ('i(', 'r(')
    BEGIN
      SET @stop = "dbo".nn_close(@outline, @at + 1);
      WHILE SUBSTRING(@outline, @at, 1) = 'r' AND SUBSTRING(@outline, @stop, 2) = ',(' SET @stop = "dbo".nn_close(@outline, @stop + 1);
      SET @list = SUBSTRING(@outline, @at, @stop - @at);
      IF CHARINDEX('s', @list) = 0
        UPDATE @folded SET token = N'<str>'
        WHERE pos > @at AND pos < @stop AND mark = 'q' AND CHARINDEX('.', SUBSTRING(@outline, pos - 1, 3)) = 0;
      SELECT @list = REPLACE(REPLACE(REPLACE(REPLACE(@list, 'pv', 'v'), 'vct', 'v'), 'q', 'v'), 'n', 'v'), @round = 1;
      WHILE @round <= 2
      BEGIN
        WHILE CHARINDEX('v,v', @list) > 0 SET @list = REPLACE(@list, 'v,v', 'v');
        SELECT @list = REPLACE(@list, '(v)', 'v'), @round += 1;
      END;
      IF @list = 'iv'
      BEGIN
        DELETE FROM @folded WHERE pos > @at + 2 AND pos < @stop - 1;
        UPDATE @folded SET token = N'<list>' WHERE pos = @at + 2;
      END;
    END;
    SET @at += 1;
  END;
  INSERT INTO @tokens SELECT ROW_NUMBER() OVER (ORDER BY pos), token FROM @folded;
  RETURN;
END;
GO

-- Single characters, or else lower-case words and the marks between them.
CREATE FUNCTION "dbo".nn_prose_tokens(@text NVARCHAR(MAX), @by_word BIT) RETURNS @tokens TABLE (pos INT, token NVARCHAR(MAX) COLLATE Latin1_General_BIN2) AS
BEGIN
  DECLARE @length INT = LEN(@text COLLATE Latin1_General_BIN2 + N'.') - 1, @at INT = 1, @stop INT, @pos INT = 0, @code INT;
  SET @text = CASE @by_word WHEN 1 THEN "dbo".nn_lower_ascii(@text) ELSE @text END + REPLICATE(NCHAR(10), 2);
  WHILE @at <= @length
  BEGIN
    SET @code = UNICODE(SUBSTRING(@text COLLATE Latin1_General_BIN2, @at, 1));
    SET @stop = @at + CASE WHEN @code BETWEEN 55296 AND 56319 THEN 2 ELSE 1 END; -- A surrogate pair is one character.
    IF @by_word = 1 AND "dbo".nn_class(@code) IN ('a', '9')
    BEGIN
      SET @stop = "dbo".nn_skip(@text, @at, 'a9', N'');
      WHILE UNICODE(SUBSTRING(@text COLLATE Latin1_General_BIN2, @stop, 1)) IN (39, 8217, 8221) AND "dbo".nn_skip(@text, @stop + 1, 'a', N'') > @stop + 1
        SET @stop = "dbo".nn_skip(@text, @stop + 1, 'a', N'');
    END;
    IF @by_word = 0 OR "dbo".nn_class(@code) <> ' '
    BEGIN
      SET @pos += 1;
      INSERT INTO @tokens VALUES (@pos, SUBSTRING(@text COLLATE Latin1_General_BIN2, @at, @stop - @at));
    END;
    SET @at = @stop;
  END;
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_tokens(@text NVARCHAR(MAX), @tokenizer VARCHAR(20)) RETURNS @tokens TABLE (pos INT, token NVARCHAR(MAX) COLLATE Latin1_General_BIN2) AS
BEGIN
  DECLARE @unused INT;
  IF LEN(@text) > 10000000 SET @unused = "dbo".nn_fail('a text is longer than the limit of 10,000,000 characters');
  IF @tokenizer = 'sql'
    INSERT INTO @tokens SELECT pos, token FROM "dbo".nn_sql_tokens(@text);
  ELSE IF @tokenizer = 'sql_literals'
    INSERT INTO @tokens SELECT pos, word FROM "dbo".nn_sql_words(@text);
  ELSE
    INSERT INTO @tokens SELECT pos, token FROM "dbo".nn_prose_tokens(@text, CASE @tokenizer WHEN 'word' THEN 1 ELSE 0 END);
  RETURN;
END;
GO

-- Token c as text, with a space if it needs one after tokens a and b.
CREATE FUNCTION "dbo".nn_spell(@tokenizer VARCHAR(20), @a NVARCHAR(MAX), @b NVARCHAR(MAX), @c NVARCHAR(MAX)) RETURNS NVARCHAR(MAX) AS
BEGIN
  IF @tokenizer = 'char' RETURN @c;
  IF @tokenizer = 'word' RETURN CASE WHEN @b IS NULL OR @c IN (N',', N'.', N';', N':', N'!', N'?', N')') THEN N'' ELSE N' ' END + @c;
  RETURN CASE
    WHEN @b IS NULL OR @c IN (N',', N')', N']', N';', N'::') OR @b IN (N'(', N'[', N'::') THEN N''
    WHEN N'.' IN (@b, @c) THEN
      CASE WHEN N'<num>' IN (@b, @c) OR UNICODE(@b) BETWEEN 48 AND 57 OR UNICODE(@c) BETWEEN 48 AND 57 THEN N' ' ELSE N'' END
    WHEN @b IN (N'-', N'+') AND @c NOT IN (N'-', N'+') AND @a IN (N'(', N',', N'=', N'<', N'>', N'<=', N'>=', N'<>', N'!=', N'select') THEN N''
    WHEN @c IN (N'(', N'[') AND (UNICODE(@b) BETWEEN 97 AND 122 OR UNICODE(@b) = 95)
         AND COALESCE(@a, N'') NOT IN (N'into', N'table', N'references') AND @b NOT IN (
           'all', 'and', 'any', 'as', 'between', 'by', 'case', 'check', 'conflict', 'distinct', 'else',
           'except', 'exists', 'filter', 'from', 'group', 'having', 'in', 'intersect', 'join', 'key',
           'lateral', 'not', 'on', 'or', 'over', 'select', 'set', 'then', 'union', 'unique', 'using',
           'values', 'when', 'where', 'with') THEN N''
    ELSE N' ' END
    + CASE @c WHEN N'<str>' THEN N'''text''' WHEN N'<num>' THEN N'1' WHEN N'<list>' THEN N'1, 2'
              WHEN N'<param>' THEN N'$1' WHEN N'<unk>' THEN N'unknown' ELSE @c END;
END;
GO

CREATE FUNCTION "dbo".nn_forward_dense_relu(@given "dbo".nn_matrices READONLY, @batch INT, @inputs INT, @units INT, @tokens INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  DECLARE @sum TABLE (i INT, j INT, value FLOAT);
  WITH input AS (SELECT i, j, value FROM @given WHERE name = 'input'),
       weight AS (SELECT i, j, value FROM @given WHERE name = 'weight'),
       bias AS (SELECT i, j, value FROM @given WHERE name = 'bias')
  INSERT INTO @sum
  SELECT product.i AS i, product.j AS j, product.value + bias.value AS value
  FROM (
    SELECT input.i AS i, weight.i AS j, SUM(input.value * weight.value) AS value
    FROM input JOIN weight ON weight.j = input.j
    WHERE (input.value <> 0 OR input.j = 0) AND (weight.value <> 0 OR weight.j = 0)
    GROUP BY input.i, weight.i
  ) AS product
  JOIN bias ON bias.i = product.j
  OPTION (RECOMPILE);

  INSERT INTO @results
  SELECT 'output', i, j, value FROM (
    SELECT sum.i AS i, sum.j AS j, CASE WHEN sum.value > 0 THEN sum.value ELSE 0 END AS value
    FROM @sum AS sum
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_backward_dense_relu(@given "dbo".nn_matrices READONLY, @batch INT, @inputs INT, @units INT, @tokens INT, @wants_input_grad INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  DECLARE @sum_grad TABLE (i INT, j INT, value FLOAT);
  WITH output_grad AS (SELECT i, j, value FROM @given WHERE name = 'output_grad'),
       outputs AS (SELECT i, j, value FROM @given WHERE name = 'output')
  INSERT INTO @sum_grad
  SELECT output_grad.i AS i, output_grad.j AS j, output_grad.value * CASE WHEN outputs.value > 0e0 THEN 1e0 ELSE 0e0 END AS value
  FROM output_grad
  JOIN outputs ON outputs.i = output_grad.i AND outputs.j = output_grad.j
  OPTION (RECOMPILE);

  IF @wants_input_grad = 1
  BEGIN
    WITH weight AS (SELECT i, j, value FROM @given WHERE name = 'weight')
    INSERT INTO @results
    SELECT 'input_grad', i, j, value FROM (
      SELECT sum_grad.i AS i, weight.j AS j, SUM(sum_grad.value * weight.value) AS value
      FROM @sum_grad AS sum_grad JOIN weight ON weight.i = sum_grad.j
      WHERE (sum_grad.value <> 0 OR sum_grad.j = 0) AND (weight.value <> 0 OR weight.i = 0)
      GROUP BY sum_grad.i, weight.j
    ) AS cells
    OPTION (RECOMPILE);
  END;

  WITH input AS (SELECT i, j, value FROM @given WHERE name = 'input')
  INSERT INTO @results
  SELECT 'weight_grad', i, j, value FROM (
    SELECT sum_grad.j AS i, input.j AS j, SUM(sum_grad.value * input.value) AS value
    FROM @sum_grad AS sum_grad JOIN input ON input.i = sum_grad.i
    WHERE (sum_grad.value <> 0 OR sum_grad.i = 0) AND (input.value <> 0 OR input.i = 0)
    GROUP BY sum_grad.j, input.j
  ) AS cells
  OPTION (RECOMPILE);

  INSERT INTO @results
  SELECT 'bias_grad', i, j, value FROM (
    SELECT sum_grad.j AS i, 0 AS j, SUM(sum_grad.value) AS value FROM @sum_grad AS sum_grad GROUP BY sum_grad.j
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_forward_dense_tanh(@given "dbo".nn_matrices READONLY, @batch INT, @inputs INT, @units INT, @tokens INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  DECLARE @sum TABLE (i INT, j INT, value FLOAT);
  WITH input AS (SELECT i, j, value FROM @given WHERE name = 'input'),
       weight AS (SELECT i, j, value FROM @given WHERE name = 'weight'),
       bias AS (SELECT i, j, value FROM @given WHERE name = 'bias')
  INSERT INTO @sum
  SELECT product.i AS i, product.j AS j, product.value + bias.value AS value
  FROM (
    SELECT input.i AS i, weight.i AS j, SUM(input.value * weight.value) AS value
    FROM input JOIN weight ON weight.j = input.j
    WHERE (input.value <> 0 OR input.j = 0) AND (weight.value <> 0 OR weight.j = 0)
    GROUP BY input.i, weight.i
  ) AS product
  JOIN bias ON bias.i = product.j
  OPTION (RECOMPILE);

  INSERT INTO @results
  SELECT 'output', i, j, value FROM (
    SELECT sum.i AS i, sum.j AS j, CASE WHEN ABS(sum.value) > 20 THEN SIGN(sum.value) ELSE 1 - 2 / (EXP(2 * (sum.value)) + 1) END AS value
    FROM @sum AS sum
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_backward_dense_tanh(@given "dbo".nn_matrices READONLY, @batch INT, @inputs INT, @units INT, @tokens INT, @wants_input_grad INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  DECLARE @sum_grad TABLE (i INT, j INT, value FLOAT);
  WITH output_grad AS (SELECT i, j, value FROM @given WHERE name = 'output_grad'),
       outputs AS (SELECT i, j, value FROM @given WHERE name = 'output')
  INSERT INTO @sum_grad
  SELECT output_grad.i AS i, output_grad.j AS j, output_grad.value * (1e0 - outputs.value * outputs.value) AS value
  FROM output_grad
  JOIN outputs ON outputs.i = output_grad.i AND outputs.j = output_grad.j
  OPTION (RECOMPILE);

  IF @wants_input_grad = 1
  BEGIN
    WITH weight AS (SELECT i, j, value FROM @given WHERE name = 'weight')
    INSERT INTO @results
    SELECT 'input_grad', i, j, value FROM (
      SELECT sum_grad.i AS i, weight.j AS j, SUM(sum_grad.value * weight.value) AS value
      FROM @sum_grad AS sum_grad JOIN weight ON weight.i = sum_grad.j
      WHERE (sum_grad.value <> 0 OR sum_grad.j = 0) AND (weight.value <> 0 OR weight.i = 0)
      GROUP BY sum_grad.i, weight.j
    ) AS cells
    OPTION (RECOMPILE);
  END;

  WITH input AS (SELECT i, j, value FROM @given WHERE name = 'input')
  INSERT INTO @results
  SELECT 'weight_grad', i, j, value FROM (
    SELECT sum_grad.j AS i, input.j AS j, SUM(sum_grad.value * input.value) AS value
    FROM @sum_grad AS sum_grad JOIN input ON input.i = sum_grad.i
    WHERE (sum_grad.value <> 0 OR sum_grad.i = 0) AND (input.value <> 0 OR input.i = 0)
    GROUP BY sum_grad.j, input.j
  ) AS cells
  OPTION (RECOMPILE);

  INSERT INTO @results
  SELECT 'bias_grad', i, j, value FROM (
    SELECT sum_grad.j AS i, 0 AS j, SUM(sum_grad.value) AS value FROM @sum_grad AS sum_grad GROUP BY sum_grad.j
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_forward_dense_sigmoid(@given "dbo".nn_matrices READONLY, @batch INT, @inputs INT, @units INT, @tokens INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  DECLARE @input_multiply TABLE (i INT, j INT, value FLOAT);
  WITH input AS (SELECT i, j, value FROM @given WHERE name = 'input'),
       weight AS (SELECT i, j, value FROM @given WHERE name = 'weight'),
       bias AS (SELECT i, j, value FROM @given WHERE name = 'bias')
  INSERT INTO @input_multiply
  SELECT product.i AS i, product.j AS j, 0.5e0 * (product.value + bias.value) AS value
  FROM (
    SELECT input.i AS i, weight.i AS j, SUM(input.value * weight.value) AS value
    FROM input JOIN weight ON weight.j = input.j
    WHERE (input.value <> 0 OR input.j = 0) AND (weight.value <> 0 OR weight.j = 0)
    GROUP BY input.i, weight.i
  ) AS product
  JOIN bias ON bias.i = product.j
  OPTION (RECOMPILE);

  DECLARE @tanh TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @tanh
  SELECT input_multiply.i AS i, input_multiply.j AS j, CASE WHEN ABS(input_multiply.value) > 20 THEN SIGN(input_multiply.value) ELSE 1 - 2 / (EXP(2 * (input_multiply.value)) + 1) END AS value
  FROM @input_multiply AS input_multiply
  OPTION (RECOMPILE);

  INSERT INTO @results
  SELECT 'output', i, j, value FROM (
    SELECT tanh.i AS i, tanh.j AS j, 0.5e0 * tanh.value + 0.5e0 AS value
    FROM @tanh AS tanh
  ) AS cells
  OPTION (RECOMPILE);

  INSERT INTO @results
  SELECT 'tanh', i, j, value FROM (
    SELECT tanh.i AS i, tanh.j AS j, tanh.value AS value
    FROM @tanh AS tanh
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_backward_dense_sigmoid(@given "dbo".nn_matrices READONLY, @batch INT, @inputs INT, @units INT, @tokens INT, @wants_input_grad INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  DECLARE @sum_grad TABLE (i INT, j INT, value FLOAT);
  WITH output_grad AS (SELECT i, j, value FROM @given WHERE name = 'output_grad'),
       tanh AS (SELECT i, j, value FROM @given WHERE name = 'tanh')
  INSERT INTO @sum_grad
  SELECT output_grad.i AS i, output_grad.j AS j, output_grad.value * 0.5e0 * (1e0 - tanh.value * tanh.value) * 0.5e0 AS value
  FROM output_grad
  JOIN tanh ON tanh.i = output_grad.i AND tanh.j = output_grad.j
  OPTION (RECOMPILE);

  IF @wants_input_grad = 1
  BEGIN
    WITH weight AS (SELECT i, j, value FROM @given WHERE name = 'weight')
    INSERT INTO @results
    SELECT 'input_grad', i, j, value FROM (
      SELECT sum_grad.i AS i, weight.j AS j, SUM(sum_grad.value * weight.value) AS value
      FROM @sum_grad AS sum_grad JOIN weight ON weight.i = sum_grad.j
      WHERE (sum_grad.value <> 0 OR sum_grad.j = 0) AND (weight.value <> 0 OR weight.i = 0)
      GROUP BY sum_grad.i, weight.j
    ) AS cells
    OPTION (RECOMPILE);
  END;

  WITH input AS (SELECT i, j, value FROM @given WHERE name = 'input')
  INSERT INTO @results
  SELECT 'weight_grad', i, j, value FROM (
    SELECT sum_grad.j AS i, input.j AS j, SUM(sum_grad.value * input.value) AS value
    FROM @sum_grad AS sum_grad JOIN input ON input.i = sum_grad.i
    WHERE (sum_grad.value <> 0 OR sum_grad.i = 0) AND (input.value <> 0 OR input.i = 0)
    GROUP BY sum_grad.j, input.j
  ) AS cells
  OPTION (RECOMPILE);

  INSERT INTO @results
  SELECT 'bias_grad', i, j, value FROM (
    SELECT sum_grad.j AS i, 0 AS j, SUM(sum_grad.value) AS value FROM @sum_grad AS sum_grad GROUP BY sum_grad.j
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_forward_dense(@given "dbo".nn_matrices READONLY, @batch INT, @inputs INT, @units INT, @tokens INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  WITH input AS (SELECT i, j, value FROM @given WHERE name = 'input'),
       weight AS (SELECT i, j, value FROM @given WHERE name = 'weight'),
       bias AS (SELECT i, j, value FROM @given WHERE name = 'bias')
  INSERT INTO @results
  SELECT 'output', i, j, value FROM (
    SELECT product.i AS i, product.j AS j, product.value + bias.value AS value
    FROM (
      SELECT input.i AS i, weight.i AS j, SUM(input.value * weight.value) AS value
      FROM input JOIN weight ON weight.j = input.j
      WHERE (input.value <> 0 OR input.j = 0) AND (weight.value <> 0 OR weight.j = 0)
      GROUP BY input.i, weight.i
    ) AS product
    JOIN bias ON bias.i = product.j
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_backward_dense(@given "dbo".nn_matrices READONLY, @batch INT, @inputs INT, @units INT, @tokens INT, @wants_input_grad INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  IF @wants_input_grad = 1
  BEGIN
    WITH output_grad AS (SELECT i, j, value FROM @given WHERE name = 'output_grad'),
         weight AS (SELECT i, j, value FROM @given WHERE name = 'weight')
    INSERT INTO @results
    SELECT 'input_grad', i, j, value FROM (
      SELECT output_grad.i AS i, weight.j AS j, SUM(output_grad.value * weight.value) AS value
      FROM output_grad JOIN weight ON weight.i = output_grad.j
      WHERE (output_grad.value <> 0 OR output_grad.j = 0) AND (weight.value <> 0 OR weight.i = 0)
      GROUP BY output_grad.i, weight.j
    ) AS cells
    OPTION (RECOMPILE);
  END;

  WITH output_grad AS (SELECT i, j, value FROM @given WHERE name = 'output_grad'),
       input AS (SELECT i, j, value FROM @given WHERE name = 'input')
  INSERT INTO @results
  SELECT 'weight_grad', i, j, value FROM (
    SELECT output_grad.j AS i, input.j AS j, SUM(output_grad.value * input.value) AS value
    FROM output_grad JOIN input ON input.i = output_grad.i
    WHERE (output_grad.value <> 0 OR output_grad.i = 0) AND (input.value <> 0 OR input.i = 0)
    GROUP BY output_grad.j, input.j
  ) AS cells
  OPTION (RECOMPILE);

  WITH output_grad AS (SELECT i, j, value FROM @given WHERE name = 'output_grad')
  INSERT INTO @results
  SELECT 'bias_grad', i, j, value FROM (
    SELECT output_grad.j AS i, 0 AS j, SUM(output_grad.value) AS value FROM output_grad GROUP BY output_grad.j
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_forward_embedding(@given "dbo".nn_matrices READONLY, @batch INT, @inputs INT, @units INT, @tokens INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  WITH embedding AS (SELECT i, j, value FROM @given WHERE name = 'embedding'),
       input AS (SELECT i, j, value FROM @given WHERE name = 'input')
  INSERT INTO @results
  SELECT 'output', i, j, value FROM (
    SELECT input.i AS i, input.j * @units + embedding.j AS j, embedding.value AS value
    FROM input JOIN embedding ON embedding.i = CAST(input.value AS INT)
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_backward_embedding(@given "dbo".nn_matrices READONLY, @batch INT, @inputs INT, @units INT, @tokens INT, @wants_input_grad INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  IF @wants_input_grad = 1
  BEGIN
    INSERT INTO @results
    SELECT 'input_grad', i, j, value FROM (
      SELECT each_row.n AS i, each_column.n AS j, 0e0 AS value
      FROM (SELECT n FROM "dbo".nn_series WHERE n < @batch) AS each_row
      CROSS JOIN (SELECT n FROM "dbo".nn_series WHERE n < @inputs) AS each_column
    ) AS cells
    OPTION (RECOMPILE);
  END;

  WITH output_grad AS (SELECT i, j, value FROM @given WHERE name = 'output_grad'),
       input AS (SELECT i, j, value FROM @given WHERE name = 'input')
  INSERT INTO @results
  SELECT 'embedding_grad', i, j, value FROM (
    SELECT i, j, SUM(value) AS value
    FROM (
      SELECT CAST(input.value AS INT) AS i, output_grad.j % @units AS j, output_grad.value AS value
      FROM output_grad JOIN input ON input.i = output_grad.i AND input.j * @units = output_grad.j - output_grad.j % @units
      UNION ALL
      SELECT i.n, j.n, 0 FROM "dbo".nn_series AS i, "dbo".nn_series AS j WHERE i.n < @tokens AND j.n < @units
    ) AS pieces
    GROUP BY i, j
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_loss(@given "dbo".nn_matrices READONLY, @batch INT, @units INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  DECLARE @top_logit TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = 'output')
  INSERT INTO @top_logit
  SELECT outputs.i AS i, 0 AS j, MAX(outputs.value) AS value FROM outputs GROUP BY outputs.i
  OPTION (RECOMPILE);

  DECLARE @shifted TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = 'output')
  INSERT INTO @shifted
  SELECT outputs.i AS i, outputs.j AS j, outputs.value - top_logit.value AS value
  FROM outputs
  JOIN @top_logit AS top_logit ON top_logit.i = outputs.i
  OPTION (RECOMPILE);

  DECLARE @odds TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @odds
  SELECT shifted.i AS i, shifted.j AS j, EXP(CASE WHEN shifted.value < -110 THEN -110 ELSE shifted.value END) AS value
  FROM @shifted AS shifted
  OPTION (RECOMPILE);

  DECLARE @total_odds TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @total_odds
  SELECT odds.i AS i, 0 AS j, SUM(odds.value) AS value FROM @odds AS odds GROUP BY odds.i
  OPTION (RECOMPILE);

  DECLARE @losses TABLE (i INT, j INT, value FLOAT);
  WITH target AS (SELECT i, j, value FROM @given WHERE name = 'target')
  INSERT INTO @losses
  SELECT total_odds.i AS i, 0 AS j, LOG(CAST(total_odds.value AS FLOAT)) - pick.value AS value
  FROM @total_odds AS total_odds
  JOIN (
    SELECT shifted.i AS i, 0 AS j, shifted.value AS value
    FROM @shifted AS shifted JOIN target ON target.i = shifted.i AND CAST(target.value AS INT) = shifted.j
  ) AS pick ON pick.i = total_odds.i
  OPTION (RECOMPILE);

  DECLARE @share TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @share
  SELECT 0 AS i, 0 AS j, 1e0 / CAST(@batch AS FLOAT) AS value
  OPTION (RECOMPILE);

  DECLARE @share_negate TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @share_negate
  SELECT 0 AS i, 0 AS j, -share.value AS value
  FROM @share AS share
  OPTION (RECOMPILE);

  DECLARE @column_ids TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @column_ids
  SELECT 0 AS i, n AS j, CAST(n AS FLOAT) AS value FROM "dbo".nn_series WHERE n < @units
  OPTION (RECOMPILE);

  DECLARE @total_odds_grad TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @total_odds_grad
  SELECT total_odds.i AS i, 0 AS j, share.value / total_odds.value AS value
  FROM @total_odds AS total_odds
  CROSS JOIN @share AS share
  OPTION (RECOMPILE);

  INSERT INTO @results
  SELECT 'loss', i, j, value FROM (
    SELECT 0 AS i, 0 AS j, row_sum.value * share.value AS value
    FROM (
      SELECT losses.j AS i, 0 AS j, SUM(losses.value) AS value FROM @losses AS losses GROUP BY losses.j
    ) AS row_sum
    CROSS JOIN @share AS share
  ) AS cells
  OPTION (RECOMPILE);

  WITH target AS (SELECT i, j, value FROM @given WHERE name = 'target')
  INSERT INTO @results
  SELECT 'output_grad', i, j, value FROM (
    SELECT odds.i AS i, odds.j AS j, share_negate.value * CASE WHEN column_ids.value = target.value THEN 1e0 ELSE 0e0 END + total_odds_grad.value * odds.value AS value
    FROM @odds AS odds
    JOIN @column_ids AS column_ids ON column_ids.j = odds.j
    JOIN target ON target.i = odds.i
    JOIN @total_odds_grad AS total_odds_grad ON total_odds_grad.i = odds.i
    CROSS JOIN @share_negate AS share_negate
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_losses(@given "dbo".nn_matrices READONLY, @batch INT, @units INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  DECLARE @top_logit TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = 'output')
  INSERT INTO @top_logit
  SELECT outputs.i AS i, 0 AS j, MAX(outputs.value) AS value FROM outputs GROUP BY outputs.i
  OPTION (RECOMPILE);

  DECLARE @shifted TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = 'output')
  INSERT INTO @shifted
  SELECT outputs.i AS i, outputs.j AS j, outputs.value - top_logit.value AS value
  FROM outputs
  JOIN @top_logit AS top_logit ON top_logit.i = outputs.i
  OPTION (RECOMPILE);

  DECLARE @odds TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @odds
  SELECT shifted.i AS i, shifted.j AS j, EXP(CASE WHEN shifted.value < -110 THEN -110 ELSE shifted.value END) AS value
  FROM @shifted AS shifted
  OPTION (RECOMPILE);

  WITH target AS (SELECT i, j, value FROM @given WHERE name = 'target')
  INSERT INTO @results
  SELECT 'losses', i, j, value FROM (
    SELECT row_sum.i AS i, 0 AS j, LOG(CAST(row_sum.value AS FLOAT)) - pick.value AS value
    FROM (
      SELECT odds.i AS i, 0 AS j, SUM(odds.value) AS value FROM @odds AS odds GROUP BY odds.i
    ) AS row_sum
    JOIN (
      SELECT shifted.i AS i, 0 AS j, shifted.value AS value
      FROM @shifted AS shifted JOIN target ON target.i = shifted.i AND CAST(target.value AS INT) = shifted.j
    ) AS pick ON pick.i = row_sum.i
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_prediction(@given "dbo".nn_matrices READONLY, @batch INT, @units INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  DECLARE @top_logit TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = 'output')
  INSERT INTO @top_logit
  SELECT outputs.i AS i, 0 AS j, MAX(outputs.value) AS value FROM outputs GROUP BY outputs.i
  OPTION (RECOMPILE);

  DECLARE @shifted TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = 'output')
  INSERT INTO @shifted
  SELECT outputs.i AS i, outputs.j AS j, outputs.value - top_logit.value AS value
  FROM outputs
  JOIN @top_logit AS top_logit ON top_logit.i = outputs.i
  OPTION (RECOMPILE);

  DECLARE @odds TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @odds
  SELECT shifted.i AS i, shifted.j AS j, EXP(CASE WHEN shifted.value < -110 THEN -110 ELSE shifted.value END) AS value
  FROM @shifted AS shifted
  OPTION (RECOMPILE);

  DECLARE @total_odds TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @total_odds
  SELECT odds.i AS i, 0 AS j, SUM(odds.value) AS value FROM @odds AS odds GROUP BY odds.i
  OPTION (RECOMPILE);

  INSERT INTO @results
  SELECT 'prediction', i, j, value FROM (
    SELECT odds.i AS i, odds.j AS j, odds.value / total_odds.value AS value
    FROM @odds AS odds
    JOIN @total_odds AS total_odds ON total_odds.i = odds.i
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_parameters(@version INT, @in_training BIT, @layer INT) RETURNS TABLE AS RETURN
  SELECT parameter, i, j, value FROM "dbo".nn_version_tensor WHERE version = @version AND layer = @layer AND @in_training = 0
  UNION ALL
  SELECT parameter, i, j, value FROM "dbo".nn_checkpoint WHERE version = @version AND layer = @layer AND @in_training = 1;
GO

-- Each layer's output, and what it saves for the way back, given the matrix `input`.
CREATE FUNCTION "dbo".nn_forward(@version INT, @in_training BIT, @examples "dbo".nn_matrices READONLY)
RETURNS @saved TABLE (layer INT, name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  DECLARE @given "dbo".nn_matrices;
  DECLARE @layer INT, @kind VARCHAR(40), @batch INT, @inputs INT, @units INT, @tokens INT;
  SELECT @layer = MIN(layer) FROM "dbo".nn_version_layer WHERE version = @version;
  SELECT @batch = MAX(i) + 1 FROM @examples;
  INSERT INTO @given SELECT name, i, j, value FROM @examples WHERE name = 'input';
  WHILE EXISTS (SELECT 1 FROM "dbo".nn_version_layer WHERE version = @version AND layer = @layer)
  BEGIN
    SELECT @kind = kind, @inputs = inputs, @units = units, @tokens = tokens
    FROM "dbo".nn_version_layer WHERE version = @version AND layer = @layer;
    INSERT INTO @given SELECT parameter, i, j, value FROM "dbo".nn_parameters(@version, @in_training, @layer);
    IF @kind = 'dense_relu'
      INSERT INTO @saved SELECT @layer, name, i, j, value FROM "dbo".nn_forward_dense_relu(@given, @batch, @inputs, @units, @tokens);
    IF @kind = 'dense_tanh'
      INSERT INTO @saved SELECT @layer, name, i, j, value FROM "dbo".nn_forward_dense_tanh(@given, @batch, @inputs, @units, @tokens);
    IF @kind = 'dense_sigmoid'
      INSERT INTO @saved SELECT @layer, name, i, j, value FROM "dbo".nn_forward_dense_sigmoid(@given, @batch, @inputs, @units, @tokens);
    IF @kind = 'dense'
      INSERT INTO @saved SELECT @layer, name, i, j, value FROM "dbo".nn_forward_dense(@given, @batch, @inputs, @units, @tokens);
    IF @kind = 'embedding'
      INSERT INTO @saved SELECT @layer, name, i, j, value FROM "dbo".nn_forward_embedding(@given, @batch, @inputs, @units, @tokens);
    DELETE FROM @given;
    INSERT INTO @given SELECT 'input', i, j, value FROM @saved WHERE layer = @layer AND name = 'output';
    SET @layer += 1;
  END;
  RETURN;
END;
GO

-- The last layer's `output` with its `prediction` and, if `target` is given too, each example's `losses`.
CREATE FUNCTION "dbo".nn_apply(@version INT, @in_training BIT, @examples "dbo".nn_matrices READONLY)
RETURNS @answers TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  DECLARE @given "dbo".nn_matrices;
  DECLARE @layer INT, @units INT, @batch INT = (SELECT MAX(i) + 1 FROM @examples);
  SELECT TOP (1) @layer = layer, @units = units FROM "dbo".nn_version_layer WHERE version = @version ORDER BY layer DESC;
  INSERT INTO @given
  SELECT name, i, j, value FROM "dbo".nn_forward(@version, @in_training, @examples) WHERE layer = @layer AND name = 'output'
  UNION ALL
  SELECT name, i, j, value FROM @examples WHERE name = 'target';
  INSERT INTO @answers SELECT name, i, j, value FROM @given WHERE name = 'output';
  IF EXISTS (SELECT 1 FROM @examples WHERE name = 'target')
    INSERT INTO @answers SELECT name, i, j, value FROM "dbo".nn_losses(@given, @batch, @units);
  ELSE
    INSERT INTO @answers SELECT name, i, j, value FROM "dbo".nn_prediction(@given, @batch, @units);
  RETURN;
END;
GO

-- Forward and back, given `input` and `target`. The `loss` and the last layer's `output_grad` are under
-- the number after that layer's. Only a trace wants the gradient of the first layer's input.
CREATE FUNCTION "dbo".nn_backpropagate(@version INT, @in_training BIT, @examples "dbo".nn_matrices READONLY)
RETURNS @pass TABLE (layer INT, name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  DECLARE @given "dbo".nn_matrices;
  DECLARE @layer INT, @bottom INT, @kind VARCHAR(40), @inputs INT, @units INT, @tokens INT, @wants_input_grad BIT;
  DECLARE @batch INT = (SELECT MAX(i) + 1 FROM @examples);
  SELECT @bottom = MIN(layer), @layer = MAX(layer) FROM "dbo".nn_version_layer WHERE version = @version;
  SELECT @units = units FROM "dbo".nn_version_layer WHERE version = @version AND layer = @layer;

  INSERT INTO @pass SELECT layer, name, i, j, value FROM "dbo".nn_forward(@version, @in_training, @examples);
  INSERT INTO @given
  SELECT name, i, j, value FROM @pass WHERE layer = @layer AND name = 'output'
  UNION ALL
  SELECT name, i, j, value FROM @examples WHERE name = 'target';
  INSERT INTO @pass
  SELECT @layer + 1, CASE name WHEN 'output_grad' THEN 'input_grad' ELSE name END, i, j, value FROM "dbo".nn_loss(@given, @batch, @units);

  WHILE @layer >= @bottom
  BEGIN
    SELECT @kind = kind, @inputs = inputs, @units = units, @tokens = tokens,
           @wants_input_grad = CASE WHEN layer > @bottom OR (@in_training = 0 AND layer > 0) THEN 1 ELSE 0 END
    FROM "dbo".nn_version_layer WHERE version = @version AND layer = @layer;
    DELETE FROM @given;
    INSERT INTO @given
    SELECT name, i, j, value FROM @pass WHERE layer = @layer
    UNION ALL SELECT parameter, i, j, value FROM "dbo".nn_parameters(@version, @in_training, @layer)
    UNION ALL SELECT 'output_grad', i, j, value FROM @pass WHERE layer = @layer + 1 AND name = 'input_grad'
    UNION ALL SELECT 'input', i, j, value FROM @pass WHERE layer = @layer - 1 AND name = 'output'
    UNION ALL SELECT name, i, j, value FROM @examples WHERE name = 'input' AND @layer = @bottom;
    IF @kind = 'dense_relu'
      INSERT INTO @pass SELECT @layer, name, i, j, value FROM "dbo".nn_backward_dense_relu(@given, @batch, @inputs, @units, @tokens, @wants_input_grad);
    IF @kind = 'dense_tanh'
      INSERT INTO @pass SELECT @layer, name, i, j, value FROM "dbo".nn_backward_dense_tanh(@given, @batch, @inputs, @units, @tokens, @wants_input_grad);
    IF @kind = 'dense_sigmoid'
      INSERT INTO @pass SELECT @layer, name, i, j, value FROM "dbo".nn_backward_dense_sigmoid(@given, @batch, @inputs, @units, @tokens, @wants_input_grad);
    IF @kind = 'dense'
      INSERT INTO @pass SELECT @layer, name, i, j, value FROM "dbo".nn_backward_dense(@given, @batch, @inputs, @units, @tokens, @wants_input_grad);
    IF @kind = 'embedding'
      INSERT INTO @pass SELECT @layer, name, i, j, value FROM "dbo".nn_backward_embedding(@given, @batch, @inputs, @units, @tokens, @wants_input_grad);
    SET @layer -= 1;
  END;
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_tokenize(@model NVARCHAR(MAX), @text NVARCHAR(MAX)) RETURNS @tokens TABLE (pos INT, token NVARCHAR(MAX) COLLATE Latin1_General_BIN2) AS
BEGIN
  DECLARE @version INT = "dbo".nn_published(@model, 'language');
  DECLARE @tokenizer VARCHAR(20) = (SELECT tokenizer FROM "dbo".nn_version WHERE version = @version);
  INSERT INTO @tokens SELECT pos, token FROM "dbo".nn_tokens(@text, @tokenizer);
  RETURN;
END;
GO

-- Token 0 is the start of a text, 1 its end, and 2 any token outside the vocabulary.
CREATE FUNCTION "dbo".nn_token_ids(@version INT, @text NVARCHAR(MAX))
RETURNS @ids TABLE (pos INT PRIMARY KEY, token NVARCHAR(MAX) COLLATE Latin1_General_BIN2, id INT) AS
BEGIN
  DECLARE @tokenizer VARCHAR(20) = (SELECT tokenizer FROM "dbo".nn_version WHERE version = @version);
  INSERT INTO @ids
  SELECT pos, token, COALESCE(id, 2)
  FROM "dbo".nn_tokens(@text, @tokenizer)
  LEFT JOIN "dbo".nn_version_label ON version = @version AND label + N'.' = token + N'.';
  RETURN;
END;
GO

-- The window after a prompt, as the one row of `input`.
CREATE FUNCTION "dbo".nn_prompt(@version INT, @prompt NVARCHAR(MAX)) RETURNS TABLE AS RETURN
  SELECT 'input' AS name, 0 AS i, n AS j, COALESCE(id, 0) AS value
  FROM "dbo".nn_version_layer
  JOIN "dbo".nn_series ON n < inputs
  LEFT JOIN (SELECT id, ROW_NUMBER() OVER (ORDER BY pos DESC) AS back FROM "dbo".nn_token_ids(@version, @prompt)) AS ids ON back = inputs - n
  WHERE version = @version AND layer = 0;
GO

CREATE FUNCTION "dbo".nn_next_token(@model NVARCHAR(MAX), @prompt NVARCHAR(MAX))
RETURNS @next TABLE (token_id INT, token NVARCHAR(MAX) COLLATE Latin1_General_BIN2, logit FLOAT, p FLOAT) AS
BEGIN
  DECLARE @version INT = "dbo".nn_published(@model, 'language');
  DECLARE @examples "dbo".nn_matrices;
  INSERT INTO @examples SELECT name, i, j, value FROM "dbo".nn_prompt(@version, @prompt);
  INSERT INTO @next
  SELECT id, label, logit, p
  FROM (SELECT j, MAX(CASE name WHEN 'output' THEN value END) AS logit, MAX(CASE name WHEN 'prediction' THEN value END) AS p
        FROM "dbo".nn_apply(@version, 0, @examples) GROUP BY j) AS answers
  JOIN "dbo".nn_version_label ON version = @version AND id = j;
  RETURN;
END;
GO

-- Every position of a text, and its end, a block at a time.
CREATE FUNCTION "dbo".nn_score(@model NVARCHAR(MAX), @text NVARCHAR(MAX))
RETURNS @scores TABLE (pos INT, token NVARCHAR(MAX) COLLATE Latin1_General_BIN2, p FLOAT, log_p FLOAT, surprisal FLOAT, known BIT, expected NVARCHAR(MAX) COLLATE Latin1_General_BIN2) AS
BEGIN
  DECLARE @version INT = "dbo".nn_published(@model, 'language'), @low INT = 1, @count INT;
  DECLARE @context INT = (SELECT inputs FROM "dbo".nn_version_layer WHERE version = @version AND layer = 0);
  DECLARE @ids TABLE (pos INT PRIMARY KEY, token NVARCHAR(MAX) COLLATE Latin1_General_BIN2, id INT);
  DECLARE @examples "dbo".nn_matrices;
  INSERT INTO @ids SELECT pos, token, id FROM "dbo".nn_token_ids(@version, @text);
  SELECT @count = COUNT(*) + 1 FROM @ids;
  INSERT INTO @ids VALUES (@count, N'</s>', 1);
  WHILE @low <= @count
  BEGIN
    DELETE FROM @examples;
    INSERT INTO @examples
    SELECT CASE n WHEN @context THEN 'target' ELSE 'input' END, t.pos - @low, n % @context, COALESCE(earlier.id, 0)
    FROM @ids AS t
    JOIN "dbo".nn_series ON n <= @context
    LEFT JOIN @ids AS earlier ON earlier.pos = t.pos - @context + n
    WHERE t.pos BETWEEN @low AND @low + 255;
    INSERT INTO @scores
    SELECT pos, token, CASE WHEN loss < 100 THEN EXP(-loss) ELSE 0 END, -loss, loss / LOG(CAST(2 AS FLOAT)), CASE t.id WHEN 2 THEN 0 ELSE 1 END, label
    FROM (SELECT i, MAX(CASE name WHEN 'losses' THEN value END) AS loss, MAX(CASE name WHEN 'output' THEN j END) AS best
          FROM (SELECT name, i, j, value, ROW_NUMBER() OVER (PARTITION BY name, i ORDER BY value DESC, j) AS place
                FROM "dbo".nn_apply(@version, 0, @examples)) AS ranked
          WHERE place = 1 GROUP BY i) AS answers
    JOIN @ids AS t ON pos = @low + i
    JOIN "dbo".nn_version_label AS l ON version = @version AND l.id = best;
    SET @low += 256;
  END;
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_known_token(@version INT, @token NVARCHAR(MAX)) RETURNS INT AS
BEGIN
  DECLARE @id INT = (
    SELECT TOP (1) id FROM "dbo".nn_version_label
    WHERE version = @version AND label + N'.' IN (@token + N'.', LOWER(@token) + N'.')
    ORDER BY CASE WHEN label = @token THEN 0 ELSE 1 END);
  IF @id IS NULL SET @id = "dbo".nn_fail(CONCAT(N'"', @token, N'" is not in the vocabulary'));
  RETURN @id;
END;
GO

-- Ranks tokens by their cosine with b - a + c.
CREATE FUNCTION "dbo".nn_analogy(@model NVARCHAR(MAX), @a NVARCHAR(MAX), @b NVARCHAR(MAX), @c NVARCHAR(MAX), @min_freq BIGINT = 1)
RETURNS @nearest TABLE (token NVARCHAR(MAX) COLLATE Latin1_General_BIN2, freq BIGINT, cosine FLOAT) AS
BEGIN
  DECLARE @version INT = "dbo".nn_published(@model, 'language');
  DECLARE @chosen TABLE (id INT, factor INT);
  INSERT INTO @chosen
  VALUES ("dbo".nn_known_token(@version, @a), -1), ("dbo".nn_known_token(@version, @b), 1), ("dbo".nn_known_token(@version, @c), 1);
  WITH
    embedding AS (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = @version AND layer = 0),
    aim AS (SELECT j, SUM(factor * value) AS value FROM embedding JOIN @chosen AS chosen ON id = i GROUP BY j),
    cosines AS (
      SELECT i, SUM(e.value * aim.value) / NULLIF(SQRT(SUM(e.value * e.value) * SUM(aim.value * aim.value)), 0) AS cosine
      FROM embedding AS e JOIN aim ON aim.j = e.j GROUP BY i
    )
  INSERT INTO @nearest
  SELECT label, freq, cosine FROM cosines JOIN "dbo".nn_version_label ON version = @version AND id = i
  WHERE i > 2 AND i NOT IN (SELECT id FROM @chosen) AND freq >= COALESCE(@min_freq, 1);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_neighbors(@model NVARCHAR(MAX), @token NVARCHAR(MAX), @min_freq BIGINT = 1) RETURNS TABLE AS RETURN
  SELECT token, freq, cosine FROM "dbo".nn_analogy(@model, @token, @token, @token, @min_freq);
GO

-- The largest logit after adding Gumbel noise is a sample from their softmax. The start and unknown
-- tokens are never drawn. If nothing is allowed, the text ends.
CREATE PROCEDURE "dbo".nn_generate
  @model NVARCHAR(MAX), @prompt NVARCHAR(MAX) = N'', @max_tokens INT = 100, @temperature FLOAT = 1,
  @top_k INT = 0, @samples INT = 1, @seed BIGINT = 1
AS
BEGIN
  SET NOCOUNT ON;
  DECLARE @fault NVARCHAR(2000) = CASE
    WHEN COALESCE(@temperature, -1) NOT BETWEEN 0 AND 1000 THEN N'temperature must be from 0 to 1000'
    WHEN COALESCE(@max_tokens, -1) NOT BETWEEN 0 AND 10000 THEN N'max_tokens must be from 0 to 10000'
    WHEN COALESCE(@samples, 0) NOT BETWEEN 1 AND 10000 THEN N'samples must be from 1 to 10000'
    WHEN @top_k < 0 THEN N'top_k must be 0, for all tokens, or more' END;
  EXEC "dbo".nn_refuse @fault;

  DECLARE @version INT = "dbo".nn_published(@model, 'language');
  DECLARE @tokenizer VARCHAR(20), @context INT, @top INT, @given INT, @sample INT = 1, @pos INT, @drawn INT, @last NVARCHAR(MAX), @text NVARCHAR(MAX);
  DECLARE @so_far TABLE (pos INT PRIMARY KEY, token NVARCHAR(MAX) COLLATE Latin1_General_BIN2, id INT);
  DECLARE @written TABLE (sample_no INT, generated NVARCHAR(MAX), tokens INT);
  DECLARE @examples "dbo".nn_matrices;
  SELECT @tokenizer = tokenizer FROM "dbo".nn_version WHERE version = @version;
  SELECT @context = MAX(CASE layer WHEN 0 THEN inputs END), @top = MAX(layer) FROM "dbo".nn_version_layer WHERE version = @version;
  INSERT INTO @so_far SELECT pos, token, id FROM "dbo".nn_token_ids(@version, @prompt);
  SELECT @given = COUNT(*), @seed = COALESCE(@seed, 1) FROM @so_far;

  WHILE @sample <= @samples
  BEGIN
    DELETE FROM @so_far WHERE pos > @given;
    SET @pos = 1;
    WHILE @pos <= @max_tokens
    BEGIN
      SET @last = COALESCE((SELECT token FROM @so_far WHERE pos = @given + @pos - 1), N'<s>');
      DELETE FROM @examples;
      INSERT INTO @examples
      SELECT 'input', 0, n, COALESCE(id, 0) FROM "dbo".nn_series LEFT JOIN @so_far AS s ON pos = @given + @pos - @context + n WHERE n < @context;
      WITH
        followers AS (SELECT token FROM "dbo".nn_follow WHERE model = @model AND after_token + N'.' = @last + N'.'),
        ranked AS (
          SELECT id, value AS logit, ROW_NUMBER() OVER (ORDER BY value DESC, id) AS place
          FROM "dbo".nn_forward(@version, 0, @examples)
          JOIN "dbo".nn_version_label ON version = @version AND id = j
          WHERE layer = @top AND name = 'output' AND id NOT IN (0, 2)
            AND (NOT EXISTS (SELECT 1 FROM followers) OR label + N'.' IN (SELECT token + N'.' FROM followers))
        )
      SELECT @drawn = COALESCE((
        SELECT TOP (1) id FROM ranked WHERE place <= COALESCE(NULLIF(@top_k, 0), place)
        ORDER BY logit - @temperature * LOG(-LOG(((CAST(SUBSTRING(HASHBYTES('SHA2_256', CAST(CONCAT(@seed, ':', 'sample:', @sample, ':', @pos, ':', id) AS VARCHAR(8000))), 1, 7) AS BIGINT) / 16 + CAST(0.5 AS FLOAT)) / 4503599627370496))) DESC, id), 1);
      IF @drawn = 1 BREAK;
      INSERT INTO @so_far SELECT @given + @pos, label, id FROM "dbo".nn_version_label WHERE version = @version AND id = @drawn;
      SET @pos += 1;
    END;

    SELECT @text = N'', @drawn = 1;
    WHILE @drawn < @given + @pos
    BEGIN
      SELECT @text += "dbo".nn_spell(@tokenizer, (SELECT token FROM @so_far WHERE pos = @drawn - 2), (SELECT token FROM @so_far WHERE pos = @drawn - 1), token)
      FROM @so_far WHERE pos = @drawn;
      SET @drawn += 1;
    END;
    INSERT INTO @written VALUES (@sample, @text, @pos - 1);
    SET @sample += 1;
  END;
  SELECT sample_no, generated, tokens FROM @written ORDER BY sample_no;
END;
GO

-- A JSON array of numbers as the one row of `input`: checked and scaled.
CREATE FUNCTION "dbo".nn_vector_input(@version INT, @vector NVARCHAR(MAX)) RETURNS @input TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  DECLARE @model NVARCHAR(200), @scale FLOAT, @unused INT;
  DECLARE @inputs INT = (SELECT inputs FROM "dbo".nn_version_layer WHERE version = @version AND layer = 1);
  SELECT @model = model, @scale = COALESCE(input_scale, 1) FROM "dbo".nn_version WHERE version = @version;
  INSERT INTO @input SELECT 'input', 0, j, value / @scale FROM "dbo".nn_elements(@vector);
  IF (SELECT COUNT(*) FROM @input) <> @inputs OR (SELECT COUNT(value) FROM @input) <> @inputs
    SET @unused = "dbo".nn_fail(CONCAT(N'model "', @model, N'" takes a JSON array of ', @inputs, N' numbers'));
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_predict(@model NVARCHAR(MAX), @input NVARCHAR(MAX)) RETURNS @classes TABLE (label NVARCHAR(MAX) COLLATE Latin1_General_BIN2, probability FLOAT) AS
BEGIN
  DECLARE @version INT = "dbo".nn_published(@model, 'classify');
  DECLARE @examples "dbo".nn_matrices;
  INSERT INTO @examples SELECT name, i, j, value FROM "dbo".nn_vector_input(@version, @input);
  INSERT INTO @classes
  SELECT label, value FROM "dbo".nn_apply(@version, 0, @examples) JOIN "dbo".nn_version_label ON version = @version AND id = j
  WHERE name = 'prediction';
  RETURN;
END;
GO

-- The input is a prompt for a language model, and otherwise a vector.
CREATE FUNCTION "dbo".nn_trace(@model NVARCHAR(MAX), @input NVARCHAR(MAX), @label NVARCHAR(MAX))
RETURNS @trace TABLE (layer INT, tensor VARCHAR(60) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT, gradient FLOAT) AS
BEGIN
  DECLARE @version INT = "dbo".nn_published(@model, NULL), @bottom INT, @top INT;
  DECLARE @target INT = (SELECT id FROM "dbo".nn_version_label WHERE version = @version AND label + N'.' = @label + N'.');
  DECLARE @examples "dbo".nn_matrices;
  DECLARE @pass TABLE (layer INT, name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT);
  IF @target IS NULL SET @target = "dbo".nn_fail(CONCAT(N'model "', @model, N'" has no label "', @label, N'"'));
  SELECT @bottom = MIN(layer), @top = MAX(layer) FROM "dbo".nn_version_layer WHERE version = @version;
  IF @bottom = 0
    INSERT INTO @examples SELECT name, i, j, value FROM "dbo".nn_prompt(@version, @input);
  ELSE
    INSERT INTO @examples SELECT name, i, j, value FROM "dbo".nn_vector_input(@version, @input);
  INSERT INTO @trace SELECT @top + 1, name, i, j, value, NULL FROM "dbo".nn_apply(@version, 0, @examples) WHERE name = 'prediction';
  INSERT INTO @examples VALUES ('target', 0, 0, @target);
  INSERT INTO @pass SELECT layer, name, i, j, value FROM "dbo".nn_backpropagate(@version, 0, @examples);

  INSERT INTO @trace
  SELECT shown.layer, tensor, shown.i, shown.j, shown.value, g.value
  FROM (
    SELECT 0 AS layer, name AS tensor, i, j, value, @bottom AS grad_layer, 'input_grad' AS grad_name FROM @examples WHERE name = 'input'
    UNION ALL
    SELECT layer, CONCAT('layer', layer, '.output'), i, j, value, layer + 1, 'input_grad' FROM @pass WHERE name = 'output'
    UNION ALL
    SELECT layer, name, i, j, value, NULL, NULL FROM @pass WHERE name = 'loss'
    UNION ALL
    SELECT p.layer, tensor, i, j, value, p.layer, t.parameter + '_grad'
    FROM "dbo".nn_version_parameter AS p
    JOIN "dbo".nn_version_tensor AS t ON t.version = p.version AND t.layer = p.layer AND t.parameter = p.parameter
    WHERE p.version = @version
  ) AS shown
  LEFT JOIN @pass AS g ON g.layer = grad_layer AND g.name = grad_name AND g.i = shown.i AND g.j = shown.j
  OPTION (RECOMPILE);
  RETURN;
END;
GO

-- Copies a source's rows into the caller's #record, with their keys and their place in key order.
CREATE PROCEDURE "dbo".nn_read_records @source NVARCHAR(600), @content_column NVARCHAR(128), @label_column NVARCHAR(128) AS
BEGIN
  DECLARE @object INT = OBJECT_ID(@source), @key NVARCHAR(MAX), @order NVARCHAR(MAX), @column NVARCHAR(128), @k INT = 0;
  DECLARE @fault NVARCHAR(2000) = CASE
    WHEN @object IS NULL THEN CONCAT(N'there is no table or view ', @source)
    WHEN NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = @object AND name = @content_column)
      THEN CONCAT(@source, N' has no column "', @content_column, N'"')
    WHEN @label_column IS NOT NULL AND NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = @object AND name = @label_column)
      THEN CONCAT(@source, N' has no column "', @label_column, N'"') END;
  EXEC "dbo".nn_refuse @fault;

  WHILE 1 = 1
  BEGIN
    SET @column = NULL;
    SELECT TOP (1) @k = c.column_id, @column = c.name
    FROM sys.indexes AS x
    JOIN sys.index_columns AS part ON part.object_id = x.object_id AND part.index_id = x.index_id
    JOIN sys.columns AS c ON c.object_id = x.object_id AND c.column_id = part.column_id
    WHERE x.object_id = @object AND x.is_primary_key = 1 AND c.column_id > @k ORDER BY c.column_id;
    IF @column IS NULL BREAK;
    SELECT @key = COALESCE(@key + N', '':'', ', N'') + QUOTENAME(@column), @order = COALESCE(@order + N', ', N'') + QUOTENAME(@column);
  END;

  DECLARE @content NVARCHAR(MAX) = CONCAT(N'CAST(', QUOTENAME(@content_column), N' AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2');
  DECLARE @label NVARCHAR(MAX) = CONCAT(N'CAST(', COALESCE(QUOTENAME(@label_column), N'NULL'), N' AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2');
  DECLARE @statement NVARCHAR(MAX) = CONCAT(
    N'INSERT INTO #record (place, row_key, content, answer, split) SELECT ROW_NUMBER() OVER (ORDER BY ', COALESCE(@order, @content + N', ' + @label), N'), ',
    COALESCE(N'CONCAT(' + @key + N', '''')', N'NULL'), N', ', @content, N', ', @label, N', ''train'' FROM ',
    QUOTENAME(OBJECT_SCHEMA_NAME(@object)), N'.', QUOTENAME(OBJECT_NAME(@object)));
  EXEC sp_executesql @statement;
  UPDATE #record SET row_key = place WHERE row_key IS NULL;
END;
GO

-- Fills the caller's #token from its #record, and keeps only the records that have some. SQL statements
-- of one shape count once, so that repeats neither slow training nor drown the rest.
CREATE PROCEDURE "dbo".nn_read_tokens @tokenizer VARCHAR(20) AS
BEGIN
  IF @tokenizer = 'sql'
  BEGIN
    DELETE FROM #record WHERE place NOT IN (SELECT MIN(place) FROM #record GROUP BY content + N'.');
    UPDATE #record SET row_key = place;
  END;
  INSERT INTO #token SELECT place, pos, token FROM #record CROSS APPLY "dbo".nn_tokens(content, @tokenizer);
  DELETE FROM #record WHERE place NOT IN (SELECT place FROM #token);
  IF @tokenizer = 'sql'
  BEGIN
    CREATE TABLE #numbered (place INT, pos INT, id INT, PRIMARY KEY (place, pos));
    INSERT INTO #numbered SELECT place, pos, DENSE_RANK() OVER (ORDER BY token + N'.') FROM #token;
    DELETE FROM #record WHERE place NOT IN (
      SELECT MIN(place)
      FROM (SELECT place, "dbo".nn_joined((SELECT CONCAT(id, ' ') AS c FROM #numbered WHERE place = r.place ORDER BY pos FOR XML PATH(''))) AS shape
            FROM #record AS r) AS shapes
      GROUP BY shape);
    DELETE FROM #token WHERE place NOT IN (SELECT place FROM #record);
  END;
END;
GO

-- Adds each token of the caller's #record, and each end, to its #example with the ids that come before.
CREATE PROCEDURE "dbo".nn_window_examples @version INT AS
BEGIN
  DECLARE @context INT = (SELECT inputs FROM "dbo".nn_version_layer WHERE version = @version AND layer = 0);
  CREATE TABLE #id (place INT, pos INT, id INT, PRIMARY KEY (place, pos));
  INSERT INTO #id
  SELECT place, pos, COALESCE(id, 2) FROM #token LEFT JOIN "dbo".nn_version_label ON version = @version AND label + N'.' = token + N'.'
  UNION ALL
  SELECT place, MAX(pos) + 1, 1 FROM #token GROUP BY place;

  -- Each id takes six characters, so a window is a piece of its document's text.
  UPDATE #record
  SET content = REPLICATE(CAST(N'    0,' AS NVARCHAR(MAX)), @context)
    + "dbo".nn_joined((SELECT RIGHT(CONCAT('     ', id, ','), 6) AS c FROM #id WHERE place = #record.place ORDER BY pos FOR XML PATH('')));
  INSERT INTO #example (place, pos, input, target)
  SELECT r.place, pos, N'[' + SUBSTRING(content, 6 * pos - 5, 6 * @context - 1) + N']', id FROM #record AS r JOIN #id AS t ON t.place = r.place;
END;
GO

-- The same for labelled vectors. A first training sets the scale, and takes the labels that it sees if
-- they are as many as the classes.
CREATE PROCEDURE "dbo".nn_vector_examples @version INT, @column NVARCHAR(128) AS
BEGIN
  DECLARE @inputs INT, @classes INT, @steps BIGINT, @scale FLOAT, @unsound INT, @fault NVARCHAR(2000);
  SELECT @inputs = inputs FROM "dbo".nn_version_layer WHERE version = @version AND layer = 1;
  SELECT @classes = COUNT(*) FROM "dbo".nn_version_label WHERE version = @version;
  SELECT @steps = steps FROM "dbo".nn_version WHERE version = @version;
  SELECT @scale = MAX(CASE split WHEN 'train' THEN largest END), @unsound = SUM(CASE WHEN cells = @inputs AND numbers = @inputs THEN 0 ELSE 1 END)
  FROM #record CROSS APPLY (
    SELECT COUNT(*) AS cells, SUM(CASE WHEN value IS NULL THEN 0 ELSE 1 END) AS numbers, MAX(ABS(COALESCE(value, 0))) AS largest
    FROM "dbo".nn_elements(CASE WHEN ISJSON(content) = 1 THEN content ELSE N'[]' END)) AS measured;
  IF @unsound > 0 SET @fault = CONCAT(N'column "', @column, N'" is not a JSON array of ', @inputs, N' numbers in ', @unsound, N' of its rows');
  EXEC "dbo".nn_refuse @fault;

  IF @steps = 0
    UPDATE "dbo".nn_version SET input_scale = COALESCE(NULLIF(@scale, 0), 1) WHERE version = @version;
  IF @steps = 0 AND @classes = (SELECT COUNT(DISTINCT answer + N'.') FROM #record WHERE split = 'train')
  BEGIN
    DELETE FROM "dbo".nn_version_label WHERE version = @version;
    INSERT INTO "dbo".nn_version_label
    SELECT @version, ROW_NUMBER() OVER (ORDER BY TRY_CAST(MIN(answer) AS FLOAT), MIN(answer) + NCHAR(1)) - 1, MIN(answer), COUNT(*)
    FROM #record WHERE split = 'train' GROUP BY answer + N'.';
  END;
  SELECT TOP (1) @fault = CONCAT(N'the model has ', @classes, N' classes, and "', answer, N'" is not one of them')
  FROM #record WHERE split = 'train' AND answer + N'.' NOT IN (SELECT label + N'.' FROM "dbo".nn_version_label WHERE version = @version);
  EXEC "dbo".nn_refuse @fault;

  INSERT INTO #example (place, pos, input, target)
  SELECT place, 1, content, id FROM #record JOIN "dbo".nn_version_label ON version = @version AND label + N'.' = answer + N'.';
END;
GO

-- One trainer at a time. The lock is the session's, so the server frees it if the trainer dies.
CREATE PROCEDURE "dbo".nn_lease @model NVARCHAR(MAX), @take BIT AS
BEGIN
  DECLARE @resource NVARCHAR(255) = CONCAT(N'sqlgrad ', OBJECT_ID(N'"dbo".' + N'nn_name'), N' ', @model), @granted INT;
  DECLARE @fault NVARCHAR(2000) = CONCAT(N'model "', @model, N'" is being trained by someone else');
  IF @take = 0
    EXEC sp_releaseapplock @resource, 'Session';
  ELSE IF APPLOCK_MODE('public', @resource, 'Session') = 'NoLock' -- A call that was cancelled has kept it.
    EXEC @granted = sp_getapplock @resource, 'Exclusive', 'Session', 0;
  IF @granted < 0 EXEC "dbo".nn_refuse @fault;
END;
GO

-- Deletes a model's unfinished version, and a name that points to nothing.
CREATE PROCEDURE "dbo".nn_sweep @model NVARCHAR(MAX) AS
BEGIN
  DELETE FROM "dbo".nn_version_epoch WHERE version IN (
    SELECT version FROM "dbo".nn_version WHERE model = @model
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name);
  DELETE FROM "dbo".nn_version_tensor WHERE version IN (
    SELECT version FROM "dbo".nn_version WHERE model = @model
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name);
  DELETE FROM "dbo".nn_version_input WHERE version IN (
    SELECT version FROM "dbo".nn_version WHERE model = @model
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name);
  DELETE FROM "dbo".nn_version_feature WHERE version IN (
    SELECT version FROM "dbo".nn_version WHERE model = @model
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name);
  DELETE FROM "dbo".nn_version_shape WHERE version IN (
    SELECT version FROM "dbo".nn_version WHERE model = @model
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name);
  DELETE FROM "dbo".nn_version_label WHERE version IN (
    SELECT version FROM "dbo".nn_version WHERE model = @model
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name);
  DELETE FROM "dbo".nn_version_layer WHERE version IN (
    SELECT version FROM "dbo".nn_version WHERE model = @model
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name);
  DELETE FROM "dbo".nn_checkpoint WHERE version IN (
    SELECT version FROM "dbo".nn_version WHERE model = @model
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name);
  DELETE FROM "dbo".nn_held_out WHERE version IN (
    SELECT version FROM "dbo".nn_version WHERE model = @model
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name);
  DELETE FROM "dbo".nn_version WHERE version IN (
    SELECT version FROM "dbo".nn_version WHERE model = @model
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name);
  DELETE FROM "dbo".nn_name WHERE model = @model AND version IS NULL;
END;
GO

CREATE PROCEDURE "dbo".nn_publish @model NVARCHAR(MAX), @version INT AS
BEGIN
  INSERT INTO "dbo".nn_version_tensor SELECT * FROM "dbo".nn_checkpoint WHERE version = @version;
  DELETE FROM "dbo".nn_checkpoint WHERE version = @version;
  UPDATE "dbo".nn_name SET previous = version, version = @version WHERE model = @model;
  EXEC "dbo".nn_sweep @model;
END;
GO

CREATE PROCEDURE "dbo".nn_drop_model @model NVARCHAR(MAX) AS
BEGIN
  SET NOCOUNT ON;
  SET XACT_ABORT ON;
  DECLARE @version INT = "dbo".nn_published(@model, NULL);
  EXEC "dbo".nn_lease @model, 1;
  BEGIN TRANSACTION;
  DELETE FROM "dbo".nn_name WHERE model = @model;
  DELETE FROM "dbo".nn_accepted WHERE model = @model;
  DELETE FROM "dbo".nn_follow WHERE model = @model;
  EXEC "dbo".nn_sweep @model;
  COMMIT;
  EXEC "dbo".nn_lease @model, 0;
END;
GO

CREATE PROCEDURE "dbo".nn_within @limited VARCHAR(20), @amount BIGINT, @asker NVARCHAR(200) AS
BEGIN
  DECLARE @fault NVARCHAR(2000) = (
    SELECT CASE WHEN COALESCE(@amount, 0) < 1 THEN CONCAT(@asker, N' must be 1 or more')
                WHEN @amount > most THEN CONCAT(@asker, N' calls for ', @amount, N' ', things, N', and the limit is ', most) END
    FROM (VALUES
      ('width', 'inputs or units in a layer', 16000),
      ('layers', 'hidden layers', 32),
      ('blocks', 'transformer blocks', 12),
      ('parameters', 'parameters', 20000000),
      ('columns', 'columns', 1000),
      ('classes', 'classes', 1000),
      ('vocabulary', 'tokens in a vocabulary', 16000),
      ('context', 'tokens of context', 1024),
      ('batch', 'rows in a batch', 16000),
      ('activations', 'values in one layer of a batch', 50000000),
      ('text', 'characters in a text', 10000000)
    ) AS limits (name, things, most)
    WHERE name = @limited);
  EXEC "dbo".nn_refuse @fault;
END;
GO

CREATE PROCEDURE "dbo".nn_check_recipe @version INT AS
BEGIN
  DECLARE @fault NVARCHAR(2000), @batch INT, @values BIGINT;
  SELECT @batch = batch, @fault = CASE
    WHEN optimizer NOT IN ('sgd', 'momentum', 'adam') THEN N'optimizer must be sgd, momentum or adam'
    WHEN schedule NOT IN ('constant', 'linear', 'warm') THEN N'schedule must be constant, linear or warm'
    WHEN lr <= 0 THEN N'lr must be a number above 0'
    WHEN weight_decay < 0 THEN N'weight_decay must be 0 or more' END
  FROM "dbo".nn_version WHERE version = @version;
  EXEC "dbo".nn_refuse @fault;
  EXEC "dbo".nn_within 'batch', @batch, N'batch';
  SELECT @values = CAST(@batch AS BIGINT) * MAX(CASE WHEN inputs > units THEN inputs ELSE units END) FROM "dbo".nn_version_layer WHERE version = @version;
  EXEC "dbo".nn_within 'activations', @values, N'batch';
END;
GO

-- Stores a version with dense layers of some sizes, gives it its first weights and publishes it.
CREATE PROCEDURE "dbo".nn_complete
  @name NVARCHAR(MAX), @version INT, @task VARCHAR(20), @width INT, @sizes NVARCHAR(MAX), @activation VARCHAR(20),
  @optimizer VARCHAR(20), @lr FLOAT, @schedule VARCHAR(20), @weight_decay FLOAT, @batch INT, @seed BIGINT
AS
BEGIN
  DECLARE @fault NVARCHAR(2000) = CASE
    WHEN COALESCE(@name, N'') = N'' OR RIGHT(@name, 1) = N' ' OR LEN(@name) > 200 THEN N'a name has from 1 to 200 characters, and no space at its end'
    WHEN EXISTS (SELECT 1 FROM "dbo".nn_name WHERE model = @name) THEN CONCAT(N'model "', @name, N'" already exists. Choose another name, or use nn_drop_model')
    WHEN COALESCE(@activation, '') NOT IN ('relu', 'tanh', 'sigmoid', 'none') THEN N'activation must be relu, tanh, sigmoid or none' END;
  EXEC "dbo".nn_refuse @fault;
  DECLARE @depth INT, @least BIGINT, @most BIGINT, @parameters BIGINT;
  SELECT @depth = COUNT(*), @least = MIN(COALESCE(value, 0)), @most = MAX(COALESCE(value, 0)) FROM "dbo".nn_elements(@sizes);
  EXEC "dbo".nn_within 'width', @least, N'a layer''s size';
  EXEC "dbo".nn_within 'width', @most, N'a layer''s size';
  SET @most = CASE WHEN @depth > 1 THEN @depth - 1 ELSE 1 END;
  EXEC "dbo".nn_within 'layers', @most, N'the list of sizes';

  INSERT INTO "dbo".nn_name (model) VALUES (@name);
  INSERT INTO "dbo".nn_version (version, model, origin, created_at, task, loss, optimizer, lr, schedule, weight_decay, batch, epochs, seed,
                                    shuffle, examples, steps, prior_steps, prior_epochs)
  VALUES (@version, @name, @version, SYSDATETIMEOFFSET(), @task, 'cross_entropy', LOWER(@optimizer),
          COALESCE(@lr, CASE LOWER(@optimizer) WHEN 'sgd' THEN 0.2 WHEN 'momentum' THEN 0.1 ELSE 0.005 END),
          LOWER(@schedule), @weight_decay, @batch, 0, @seed, 1, 0, 0, 0, 0);
  INSERT INTO "dbo".nn_version_layer (version, layer, kind, inputs, units)
  SELECT @version, j + 1, CASE WHEN j + 1 < @depth AND @activation <> 'none' THEN 'dense_' + LOWER(@activation) ELSE 'dense' END,
         COALESCE(LAG(value) OVER (ORDER BY j), @width), value
  FROM "dbo".nn_elements(@sizes);
  EXEC "dbo".nn_check_recipe @version;
  SELECT @parameters = SUM(CAST(height AS BIGINT) * width) FROM "dbo".nn_version_parameter WHERE version = @version;
  EXEC "dbo".nn_within 'parameters', @parameters, N'the model';

  -- Two uniform draws make one normal one (Box and Muller).
  INSERT INTO "dbo".nn_checkpoint (version, layer, parameter, i, j, value)
  SELECT version, layer, parameter, i.n, j.n, CASE WHEN deviation = 0 THEN mean ELSE deviation
    * SQRT(-2 * LOG(((CAST(SUBSTRING(HASHBYTES('SHA2_256', CAST(CONCAT(@seed, ':', tensor, ':', i.n, ':', j.n, ':radius') AS VARCHAR(8000))), 1, 7) AS BIGINT) / 16 + CAST(0.5 AS FLOAT)) / 4503599627370496)))
    * COS(2 * PI() * ((CAST(SUBSTRING(HASHBYTES('SHA2_256', CAST(CONCAT(@seed, ':', tensor, ':', i.n, ':', j.n, ':angle') AS VARCHAR(8000))), 1, 7) AS BIGINT) / 16 + CAST(0.5 AS FLOAT)) / 4503599627370496)) END
  FROM "dbo".nn_version_parameter
  JOIN "dbo".nn_series AS i ON i.n < height
  JOIN "dbo".nn_series AS j ON j.n < width
  WHERE version = @version;
  EXEC "dbo".nn_publish @name, @version;
END;
GO

-- The sizes are a JSON array, whose last is the number of classes. They are labelled from 0 until
-- training sees other labels.
CREATE PROCEDURE "dbo".nn_create_model
  @name NVARCHAR(MAX), @input_dim INT, @layer_sizes NVARCHAR(MAX), @lr FLOAT = NULL, @seed BIGINT = 1,
  @optimizer VARCHAR(20) = 'momentum', @schedule VARCHAR(20) = 'warm', @batch INT = 64,
  @activation VARCHAR(20) = 'relu', @weight_decay FLOAT = 0
AS
BEGIN
  SET NOCOUNT ON;
  SET XACT_ABORT ON;
  DECLARE @version INT, @classes BIGINT;
  IF ISJSON(@layer_sizes) = 1 SET @classes = (SELECT TOP (1) value FROM "dbo".nn_elements(@layer_sizes) ORDER BY j DESC);
  IF COALESCE(@classes, 0) < 2
    EXEC "dbo".nn_refuse N'layer_sizes is an array such as [128, 64, 10], whose last is the number of classes: 2 or more';
  EXEC "dbo".nn_within 'classes', @classes, N'the last of layer_sizes';
  EXEC "dbo".nn_within 'width', @input_dim, N'input_dim';
  SELECT @version = NEXT VALUE FOR "dbo".nn_version_id;
  BEGIN TRANSACTION;
  INSERT INTO "dbo".nn_version_label SELECT @version, n, n, 0 FROM "dbo".nn_series WHERE n < @classes;
  EXEC "dbo".nn_complete @name, @version, 'classify', @input_dim, @layer_sizes, @activation, @optimizer, @lr, @schedule, @weight_decay, @batch, @seed;
  COMMIT;
END;
GO

CREATE PROCEDURE "dbo".nn_create_language_model
  @name NVARCHAR(MAX), @source NVARCHAR(600), @text_column NVARCHAR(128), @context INT = 8, @embedding INT = 32,
  @hidden NVARCHAR(MAX) = N'[128]', @min_count INT = 1, @tokenizer VARCHAR(20) = 'sql', @keep_literals BIT = 0,
  @lr FLOAT = NULL, @seed BIGINT = 1, @optimizer VARCHAR(20) = 'adam', @schedule VARCHAR(20) = 'warm',
  @batch INT = 64, @activation VARCHAR(20) = 'relu', @weight_decay FLOAT = 0, @arch VARCHAR(20) = 'window'
AS
BEGIN
  SET NOCOUNT ON;
  SET XACT_ABORT ON;
  DECLARE @version INT, @tokens INT, @width BIGINT = CAST(@context AS BIGINT) * @embedding, @fault NVARCHAR(2000) = CASE
    WHEN @arch <> 'window' THEN N'the transformer does not run on SQL Server; arch must be window'
    WHEN COALESCE(@tokenizer, '') NOT IN ('sql', 'word', 'char') THEN N'tokenizer must be sql, word or char'
    WHEN COALESCE(ISJSON(@hidden), 0) = 0 THEN N'hidden is an array such as [128]' END;
  EXEC "dbo".nn_refuse @fault;
  EXEC "dbo".nn_within 'context', @context, N'context';
  EXEC "dbo".nn_within 'width', @width, N'context times embedding';
  SET @tokenizer = CASE WHEN @tokenizer = 'sql' AND @keep_literals = 1 THEN 'sql_literals' ELSE LOWER(@tokenizer) END;

  CREATE TABLE #record (place INT PRIMARY KEY, row_key NVARCHAR(4000) COLLATE Latin1_General_BIN2, content NVARCHAR(MAX) COLLATE Latin1_General_BIN2, answer NVARCHAR(MAX) COLLATE Latin1_General_BIN2, split VARCHAR(10) COLLATE Latin1_General_BIN2);
  CREATE TABLE #token (place INT, pos INT, token NVARCHAR(MAX) COLLATE Latin1_General_BIN2, PRIMARY KEY (place, pos));
  EXEC "dbo".nn_read_records @source, @text_column, NULL;
  EXEC "dbo".nn_read_tokens @tokenizer;
  IF NOT EXISTS (SELECT 1 FROM #record) SET @fault = CONCAT(@source, N' has no row with any text');
  EXEC "dbo".nn_refuse @fault;

  SELECT @version = NEXT VALUE FOR "dbo".nn_version_id;
  BEGIN TRANSACTION;
  -- Ids 0, 1 and 2 are the start, the end and the unknown token. The rest follow in binary order.
  WITH counts AS (SELECT MIN(token) AS token, COUNT(*) AS freq FROM #token GROUP BY token + N'.')
  INSERT INTO "dbo".nn_version_label
  SELECT @version, 0, N'<s>', COUNT(*) FROM #record
  UNION ALL SELECT @version, 1, N'</s>', COUNT(*) FROM #record
  UNION ALL SELECT @version, 2, N'<unk>', COALESCE(SUM(freq), 0) FROM counts WHERE freq < @min_count
  UNION ALL SELECT @version, 2 + ROW_NUMBER() OVER (ORDER BY token + NCHAR(1)), token, freq FROM counts WHERE freq >= @min_count;
  SELECT @tokens = COUNT(*) FROM "dbo".nn_version_label WHERE version = @version;
  EXEC "dbo".nn_within 'vocabulary', @tokens, N'this min_count';

  INSERT INTO "dbo".nn_version_layer (version, layer, kind, inputs, units, tokens) VALUES (@version, 0, 'embedding', @context, @embedding, @tokens);
  SET @hidden = REPLACE(REPLACE(REPLACE(@hidden, N' ', N''), N']', CONCAT(N',', @tokens, N']')), N'[,', N'[');
  EXEC "dbo".nn_complete @name, @version, 'language', @width, @hidden, @activation, @optimizer, @lr, @schedule, @weight_decay, @batch, @seed;
  UPDATE "dbo".nn_version SET input_column = @text_column, tokenizer = @tokenizer, min_count = @min_count WHERE version = @version;
  COMMIT;
END;
GO

-- One batch of the caller's #staged, as `input` and `target`.
CREATE PROCEDURE "dbo".nn_read_batch @version INT, @split VARCHAR(10), @batch INT AS
BEGIN
  DECLARE @scale FLOAT = (SELECT COALESCE(input_scale, 1) FROM "dbo".nn_version WHERE version = @version);
  TRUNCATE TABLE #batch;
  INSERT INTO #batch
  SELECT 'input', i, j, value / @scale FROM #staged CROSS APPLY "dbo".nn_elements(input) WHERE split = @split AND batch = @batch
  UNION ALL
  SELECT 'target', i, 0, target FROM #staged WHERE split = @split AND batch = @batch;
END;
GO

-- The one primitive of training: steps until the epoch, the count or two seconds are up. They change
-- the checkpoint in place, so the caller makes them one transaction.
CREATE PROCEDURE "dbo".nn_steps @version INT, @most BIGINT AS
BEGIN
  DECLARE @started DATETIME2 = SYSUTCDATETIME(), @taken INT = 0, @seen INT = 0, @total_loss FLOAT = 0;
  DECLARE @optimizer VARCHAR(20), @schedule VARCHAR(20), @lr FLOAT, @weight_decay FLOAT, @seed BIGINT, @shuffle BIT, @step FLOAT;
  DECLARE @batches BIGINT, @position BIGINT, @planned_steps FLOAT, @epoch INT, @batch INT, @size INT, @rate FLOAT, @loss FLOAT, @fault NVARCHAR(2000);
  DECLARE @examples "dbo".nn_matrices;
  CREATE TABLE #pass (layer INT, name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT);
  CREATE TABLE #order (place INT PRIMARY KEY, batch INT);
  SELECT @optimizer = optimizer, @schedule = schedule, @lr = lr, @weight_decay = weight_decay, @seed = seed, @shuffle = shuffle,
         @step = steps, @position = steps - prior_steps, @batches = (examples + batch - 1) / batch
  FROM "dbo".nn_version WHERE version = @version;
  SELECT @planned_steps = @batches * epochs, @epoch = prior_epochs + @position / @batches + 1 FROM "dbo".nn_version WHERE version = @version;
  INSERT INTO #order
  SELECT ROW_NUMBER() OVER (ORDER BY CASE @shuffle WHEN 1 THEN ((CAST(SUBSTRING(HASHBYTES('SHA2_256', CAST(CONCAT(@seed, ':', 'order:', @epoch, ':', batch) AS VARCHAR(8000))), 1, 7) AS BIGINT) / 16 + CAST(0.5 AS FLOAT)) / 4503599627370496) END, batch) - 1, batch
  FROM #staged WHERE split = 'train' AND i = 0;

  WHILE @taken = 0 OR (@taken < @most AND @position % @batches > 0 AND DATEDIFF(millisecond, @started, SYSUTCDATETIME()) < 2000)
  BEGIN
    SELECT @batch = batch FROM #order WHERE place = @position % @batches;
    EXEC "dbo".nn_read_batch @version, 'train', @batch;
    DELETE FROM @examples;
    INSERT INTO @examples SELECT name, i, j, value FROM #batch;
    TRUNCATE TABLE #pass;
    INSERT INTO #pass SELECT layer, name, i, j, value FROM "dbo".nn_backpropagate(@version, 1, @examples);

    SELECT @loss = value, @size = (SELECT COUNT(*) FROM #batch WHERE name = 'target') FROM #pass WHERE name = 'loss';
    IF @loss > 1000000e0 SET @fault = CONCAT(N'the loss diverged at step ', CAST(@step AS BIGINT) + 1, N'. Try an lr below ', @lr);
    EXEC "dbo".nn_refuse @fault;
    SET @rate = CASE @schedule
      WHEN 'constant' THEN
        @lr
      WHEN 'linear' THEN
        @lr * (1e0 - @position / @planned_steps)
      WHEN 'warm' THEN
        @lr * (1.25e0 * (1e0 - @position / @planned_steps) - CASE WHEN 1.25e0 * (1e0 - @position / @planned_steps) - (@position + 1e0) / (0.2e0 * @planned_steps) > 0 THEN 1.25e0 * (1e0 - @position / @planned_steps) - (@position + 1e0) / (0.2e0 * @planned_steps) ELSE 0 END - CASE WHEN 1.25e0 * (1e0 - @position / @planned_steps) - CASE WHEN 1.25e0 * (1e0 - @position / @planned_steps) - (@position + 1e0) / (0.2e0 * @planned_steps) > 0 THEN 1.25e0 * (1e0 - @position / @planned_steps) - (@position + 1e0) / (0.2e0 * @planned_steps) ELSE 0 END - 1e0 > 0 THEN 1.25e0 * (1e0 - @position / @planned_steps) - CASE WHEN 1.25e0 * (1e0 - @position / @planned_steps) - (@position + 1e0) / (0.2e0 * @planned_steps) > 0 THEN 1.25e0 * (1e0 - @position / @planned_steps) - (@position + 1e0) / (0.2e0 * @planned_steps) ELSE 0 END - 1e0 ELSE 0 END)
    END;
    IF @optimizer = 'sgd'
      UPDATE t
      SET value = t.value - @rate * (gradient.value + @weight_decay * t.value)
      FROM "dbo".nn_checkpoint AS t
      JOIN #pass AS gradient ON gradient.layer = t.layer AND gradient.name = t.parameter + '_grad' AND gradient.i = t.i AND gradient.j = t.j
      WHERE t.version = @version;
    IF @optimizer = 'momentum'
      UPDATE t
      SET value = t.value - @rate * (0.9e0 * t.velocity + (gradient.value + @weight_decay * t.value)),
          velocity = 0.9e0 * t.velocity + (gradient.value + @weight_decay * t.value)
      FROM "dbo".nn_checkpoint AS t
      JOIN #pass AS gradient ON gradient.layer = t.layer AND gradient.name = t.parameter + '_grad' AND gradient.i = t.i AND gradient.j = t.j
      WHERE t.version = @version;
    IF @optimizer = 'adam'
      UPDATE t
      SET value = t.value - @rate / (1e0 - EXP(CASE WHEN (@step + 1e0) * LOG(CAST(0.9e0 AS FLOAT)) < -110 THEN -110 ELSE (@step + 1e0) * LOG(CAST(0.9e0 AS FLOAT)) END)) * (0.9e0 * t.mean + 0.09999999999999998e0 * (gradient.value + @weight_decay * t.value)) / (SQRT(0.999e0 * t.variance + 0.0010000000000000009e0 * ((gradient.value + @weight_decay * t.value) * (gradient.value + @weight_decay * t.value))) / SQRT(1e0 - EXP(CASE WHEN (@step + 1e0) * LOG(CAST(0.999e0 AS FLOAT)) < -110 THEN -110 ELSE (@step + 1e0) * LOG(CAST(0.999e0 AS FLOAT)) END)) + 1e-8),
          mean = 0.9e0 * t.mean + 0.09999999999999998e0 * (gradient.value + @weight_decay * t.value),
          variance = 0.999e0 * t.variance + 0.0010000000000000009e0 * ((gradient.value + @weight_decay * t.value) * (gradient.value + @weight_decay * t.value))
      FROM "dbo".nn_checkpoint AS t
      JOIN #pass AS gradient ON gradient.layer = t.layer AND gradient.name = t.parameter + '_grad' AND gradient.i = t.i AND gradient.j = t.j
      WHERE t.version = @version;
    SELECT @taken += 1, @step += 1, @position += 1, @seen += @size, @total_loss += @loss * @size;
  END;

  -- What only decays would underflow in the end.
  UPDATE "dbo".nn_checkpoint SET velocity = 0, mean = 0 WHERE version = @version AND ABS(velocity + mean) BETWEEN 1e-300 AND 1e-100;
  UPDATE "dbo".nn_version SET steps = steps + @taken WHERE version = @version;
  INSERT INTO "dbo".nn_version_epoch (version, epoch, steps, examples, loss, lr, elapsed_ms)
  SELECT @version, @epoch, 0, 0, 0, 0, 0 WHERE NOT EXISTS (SELECT 1 FROM "dbo".nn_version_epoch WHERE version = @version AND epoch = @epoch);
  UPDATE "dbo".nn_version_epoch
  SET steps = steps + @taken, examples = examples + @seen, loss = (loss * examples + @total_loss) / (examples + @seen), lr = @rate,
      elapsed_ms = elapsed_ms + DATEDIFF(millisecond, @started, SYSUTCDATETIME())
  WHERE version = @version AND epoch = @epoch;
END;
GO

-- Scores the latest epoch on the validation split, and reports it.
CREATE PROCEDURE "dbo".nn_end_epoch @version INT AS
BEGIN
  DECLARE @epoch INT = (SELECT MAX(epoch) FROM "dbo".nn_version_epoch WHERE version = @version);
  DECLARE @batch INT = 0, @seen FLOAT = 0, @total_loss FLOAT = 0, @right_ones FLOAT = 0, @report NVARCHAR(200);
  DECLARE @examples "dbo".nn_matrices;
  WHILE EXISTS (SELECT 1 FROM #staged WHERE split = 'validation' AND batch = @batch)
  BEGIN
    EXEC "dbo".nn_read_batch @version, 'validation', @batch;
    DELETE FROM @examples;
    INSERT INTO @examples SELECT name, i, j, value FROM #batch;
    SELECT @seen += COUNT(*) / 2, @total_loss += SUM(CASE a.name WHEN 'losses' THEN a.value ELSE 0 END),
           @right_ones += SUM(CASE WHEN a.name = 'output' AND a.j = t.value THEN 1 ELSE 0 END)
    FROM (SELECT name, i, j, value, ROW_NUMBER() OVER (PARTITION BY name, i ORDER BY value DESC, j) AS place
          FROM "dbo".nn_apply(@version, 1, @examples)) AS a
    JOIN #batch AS t ON t.name = 'target' AND t.i = a.i
    WHERE place = 1;
    SET @batch += 1;
  END;
  UPDATE "dbo".nn_version_epoch SET validation_loss = @total_loss / NULLIF(@seen, 0), validation_accuracy = @right_ones / NULLIF(@seen, 0)
  WHERE version = @version AND epoch = @epoch;
  SELECT @report = CONCAT(N'epoch ', epoch, N'  loss ', CAST(loss AS DECIMAL(12, 4)),
                          N'  validation loss ' + CAST(CAST(validation_loss AS DECIMAL(20, 4)) AS NVARCHAR(30)))
  FROM "dbo".nn_version_epoch WHERE version = @version AND epoch = @epoch;
  RAISERROR (@report, 0, 1) WITH NOWAIT;
END;
GO

-- Plans a version's next epochs, and deals a source's examples into the caller's #staged. The call
-- that was interrupted, made again, goes on from where it stopped.
CREATE PROCEDURE "dbo".nn_prepare
  @version INT, @source NVARCHAR(600), @input_column NVARCHAR(128), @label_column NVARCHAR(128), @epochs INT,
  @batch INT, @lr FLOAT, @schedule VARCHAR(20), @shuffle BIT, @validation FLOAT
AS
BEGIN
  DECLARE @task VARCHAR(20), @tokenizer VARCHAR(20), @seed BIGINT, @again BIT, @old_batches BIGINT, @examples BIGINT, @held_out INT;
  SELECT @task = task, @tokenizer = tokenizer, @seed = seed, @old_batches = (examples + batch - 1) / batch, @batch = COALESCE(@batch, batch),
         @input_column = COALESCE(@input_column, input_column), @label_column = COALESCE(@label_column, target_column),
         @again = CASE WHEN source = @source AND epochs = @epochs THEN 1 ELSE 0 END
  FROM "dbo".nn_version WHERE version = @version;
  DECLARE @fault NVARCHAR(2000) = CASE
    WHEN COALESCE(@epochs, 0) < 1 THEN N'epochs must be 1 or more'
    WHEN COALESCE(@validation, 1) >= 1 OR @validation < 0 THEN N'validation must be at least 0 and below 1'
    WHEN @input_column IS NULL OR (@task <> 'language' AND @label_column IS NULL) THEN N'name the input column and the label column' END;
  EXEC "dbo".nn_refuse @fault;
  UPDATE "dbo".nn_version
  SET source = @source, input_column = @input_column, target_column = @label_column, epochs = @epochs, batch = @batch, validation = @validation,
      lr = COALESCE(@lr, lr), schedule = LOWER(COALESCE(@schedule, schedule)), shuffle = @shuffle
  WHERE version = @version;
  EXEC "dbo".nn_check_recipe @version;

  CREATE TABLE #record (place INT PRIMARY KEY, row_key NVARCHAR(4000) COLLATE Latin1_General_BIN2, content NVARCHAR(MAX) COLLATE Latin1_General_BIN2, answer NVARCHAR(MAX) COLLATE Latin1_General_BIN2, split VARCHAR(10) COLLATE Latin1_General_BIN2);
  CREATE TABLE #token (place INT, pos INT, token NVARCHAR(MAX) COLLATE Latin1_General_BIN2, PRIMARY KEY (place, pos));
  CREATE TABLE #example (place INT, pos INT, input NVARCHAR(MAX), target INT);
  EXEC "dbo".nn_read_records @source, @input_column, @label_column;
  IF @task = 'language'
    EXEC "dbo".nn_read_tokens @tokenizer;
  ELSE
    DELETE FROM #record WHERE COALESCE(DATALENGTH(answer), 0) = 0;
  SELECT @held_out = FLOOR(COUNT(*) * @validation + 0.5) FROM #record;
  UPDATE #record SET split = 'validation' WHERE place IN (SELECT TOP (@held_out) place FROM #record ORDER BY ((CAST(SUBSTRING(HASHBYTES('SHA2_256', CAST(CONCAT(@seed, ':', 'split:', row_key) AS VARCHAR(8000))), 1, 7) AS BIGINT) / 16 + CAST(0.5 AS FLOAT)) / 4503599627370496));
  IF NOT EXISTS (SELECT 1 FROM #record WHERE split = 'train') SET @fault = CONCAT(@source, N' has no row to train on');
  EXEC "dbo".nn_refuse @fault;
  IF @task = 'language'
    EXEC "dbo".nn_window_examples @version;
  ELSE
    EXEC "dbo".nn_vector_examples @version, @input_column;

  INSERT INTO #staged
  SELECT split, position / @batch, position % @batch, input, target
  FROM (SELECT split, input, target, ROW_NUMBER() OVER (
                 PARTITION BY split ORDER BY CASE @shuffle WHEN 1 THEN ((CAST(SUBSTRING(HASHBYTES('SHA2_256', CAST(CONCAT(@seed, ':', 'deal:', row_key, ':', pos) AS VARCHAR(8000))), 1, 7) AS BIGINT) / 16 + CAST(0.5 AS FLOAT)) / 4503599627370496) END, e.place, pos) - 1 AS position
        FROM #example AS e JOIN #record AS r ON r.place = e.place) AS dealt;
  SELECT @examples = COUNT(*) FROM #staged WHERE split = 'train';
  UPDATE "dbo".nn_version
  SET examples = @examples,
      prior_steps = steps - CASE @again WHEN 1 THEN (steps - prior_steps) * ((@examples + @batch - 1) / @batch) / NULLIF(@old_batches, 0) ELSE 0 END,
      prior_epochs = CASE @again WHEN 1 THEN prior_epochs ELSE (SELECT COUNT(*) FROM "dbo".nn_version_epoch WHERE version = @version) END
  WHERE version = @version;
END;
GO

-- Trains a model further, committing at each checkpoint. It answers as it did until this is done.
CREATE PROCEDURE "dbo".nn_train
  @model NVARCHAR(MAX), @source NVARCHAR(600), @input_column NVARCHAR(128) = NULL, @label_column NVARCHAR(128) = NULL,
  @epochs INT = 1, @steps BIGINT = NULL, @batch INT = NULL, @lr FLOAT = NULL, @schedule VARCHAR(20) = NULL,
  @shuffle BIT = 1, @validation FLOAT = 0
AS
BEGIN
  SET NOCOUNT ON;
  SET XACT_ABORT ON;
  IF @@TRANCOUNT > 0 EXEC "dbo".nn_refuse N'nn_train commits as it goes, so call it outside a transaction';
  DECLARE @parent INT = "dbo".nn_published(@model, NULL), @version INT, @resumed BIT = 1, @batches BIGINT, @total BIGINT, @done BIGINT, @left BIGINT;
  CREATE TABLE #staged (split VARCHAR(10) COLLATE Latin1_General_BIN2, batch INT, i INT, input NVARCHAR(MAX), target INT, PRIMARY KEY (split, batch, i));
  CREATE TABLE #batch (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT);
  EXEC "dbo".nn_lease @model, 1;
  BEGIN TRY
    BEGIN TRANSACTION;
    SET @parent = "dbo".nn_published(@model, NULL);
    SET @version = (
      SELECT version FROM "dbo".nn_version WHERE model = @model
      EXCEPT SELECT version FROM "dbo".nn_name
      EXCEPT SELECT previous FROM "dbo".nn_name);
    IF @version IS NULL
    BEGIN
      SELECT @version = NEXT VALUE FOR "dbo".nn_version_id;
      INSERT INTO "dbo".nn_version SELECT @version, t."model", t."origin", t."created_at", t."task", t."input_column", t."input_scale", t."target_column", t."target_type", t."target_center", t."target_scale", t."positive", t."tokenizer", t."min_count", t."audit_threshold", t."loss", t."optimizer", t."lr", t."schedule", t."weight_decay", t."batch", t."epochs", t."seed", t."shuffle", t."source", t."test_source", t."validation", t."split_by", t."step_limit", t."only_if_better", t."examples", t."steps", t."prior_steps", t."prior_epochs", t."kept_epoch" FROM "dbo".nn_version AS t WHERE t.version = @parent;
      INSERT INTO "dbo".nn_version_layer SELECT @version, t."layer", t."kind", t."inputs", t."units", t."tokens", t."heads", t."head_width", t."hidden" FROM "dbo".nn_version_layer AS t WHERE t.version = @parent;
      INSERT INTO "dbo".nn_version_label SELECT @version, t."id", t."label", t."freq" FROM "dbo".nn_version_label AS t WHERE t.version = @parent;
      INSERT INTO "dbo".nn_version_shape SELECT @version, t."shape" FROM "dbo".nn_version_shape AS t WHERE t.version = @parent;
      INSERT INTO "dbo".nn_version_feature SELECT @version, t."feature", t."column_name", t."kind", t."reason", t."first", t."width", t."categories" FROM "dbo".nn_version_feature AS t WHERE t.version = @parent;
      INSERT INTO "dbo".nn_version_input SELECT @version, t."j", t."feature", t."raw", t."start", t."stop", t."low", t."high", t."blank", t."typical" FROM "dbo".nn_version_input AS t WHERE t.version = @parent;
      INSERT INTO "dbo".nn_checkpoint SELECT @version, t."layer", t."parameter", t."i", t."j", t."value", t."velocity", t."mean", t."variance" FROM "dbo".nn_version_tensor AS t WHERE t.version = @parent;
      INSERT INTO "dbo".nn_version_epoch SELECT @version, t."epoch", t."steps", t."examples", t."loss", t."lr", t."elapsed_ms", t."validation_loss", t."validation_accuracy", t."test_loss", t."test_accuracy", t."table_rows", t."buffer_hits", t."buffer_reads", t."temp_bytes" FROM "dbo".nn_version_epoch AS t WHERE t.version = @parent;
      UPDATE "dbo".nn_version SET created_at = current_timestamp, kept_epoch = NULL, step_limit = NULL, only_if_better = NULL WHERE version = @version;
      UPDATE "dbo".nn_version SET source = NULL WHERE version = @version;
      SET @resumed = 0;
    END;
    EXEC "dbo".nn_prepare @version, @source, @input_column, @label_column, @epochs, @batch, @lr, @schedule, @shuffle, @validation;
    COMMIT;

    SELECT @batches = (examples + batch - 1) / batch, @done = steps - prior_steps FROM "dbo".nn_version WHERE version = @version;
    SET @total = CASE WHEN @steps < @batches * @epochs THEN @steps ELSE @batches * @epochs END;
    WHILE @done < @total
    BEGIN
      SET @left = @total - @done;
      BEGIN TRANSACTION;
      EXEC "dbo".nn_steps @version, @left;
      SELECT @done = steps - prior_steps FROM "dbo".nn_version WHERE version = @version;
      IF @done % @batches = 0 OR @done = @total EXEC "dbo".nn_end_epoch @version;
      COMMIT;
    END;

    BEGIN TRANSACTION;
    EXEC "dbo".nn_publish @model, @version;
    COMMIT;
  END TRY
  BEGIN CATCH
    IF @@TRANCOUNT > 0 ROLLBACK;
    IF @resumed = 0 AND ERROR_MESSAGE() LIKE N'the loss diverged%' EXEC "dbo".nn_sweep @model;
    EXEC "dbo".nn_lease @model, 0;
    THROW;
  END CATCH;
  EXEC "dbo".nn_lease @model, 0;
END;
GO

DELETE FROM "dbo".nn_format;
INSERT INTO "dbo".nn_format VALUES (1, 'a99e54b3-c868-36b9-8a37-e8af83cae408');
GO

SET NOEXEC OFF;
GO
