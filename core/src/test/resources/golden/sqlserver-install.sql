-- sqlgrad for SQL Server 2016 SP1 and later. Run it in SSMS or with sqlcmd; it can be run again.
-- A routine or a view keeps these two as they were when it was created.
SET QUOTED_IDENTIFIER ON;
SET ANSI_NULLS ON;
SET NOCOUNT ON;
SET XACT_ABORT ON;
SET ROWCOUNT 0;
SET ANSI_NULL_DFLT_ON ON;
SET ANSI_PADDING ON;
SET ANSI_WARNINGS ON;
SET ARITHABORT ON;
SET CONCAT_NULL_YIELDS_NULL ON;
SET NUMERIC_ROUNDABORT OFF;
GO

IF SCHEMA_ID(N'dbo') IS NULL EXEC (N'CREATE SCHEMA "dbo"');
GO

-- Matrices by name. Every cell has a row, even if it is 0.
IF TYPE_ID(N'"dbo".' + N'nn_matrices') IS NULL
CREATE TYPE "dbo".nn_matrices AS TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2 NOT NULL, i INT NOT NULL, j INT NOT NULL, value FLOAT NOT NULL);

-- Examples, numbered from 0.
IF TYPE_ID(N'"dbo".' + N'nn_examples') IS NULL
CREATE TYPE "dbo".nn_examples AS TABLE (n INT PRIMARY KEY, input NVARCHAR(MAX), target FLOAT);
GO

IF OBJECT_ID(N'"dbo"."nn_name"') IS NULL
BEGIN
  CREATE TABLE "dbo".nn_name (
    "model" NVARCHAR(200) COLLATE Latin1_General_BIN2 NOT NULL,
    "version" INT NULL,
    "previous" INT NULL
  );
  CREATE CLUSTERED INDEX nn_name_key ON "dbo"."nn_name" (model);
END;

IF OBJECT_ID(N'"dbo"."nn_version"') IS NULL
BEGIN
  CREATE TABLE "dbo".nn_version (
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
  CREATE TABLE "dbo".nn_version_layer (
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
  CREATE TABLE "dbo".nn_version_label (
    "version" INT NOT NULL,
    "id" INT NOT NULL,
    "label" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NOT NULL,
    "freq" BIGINT NOT NULL
  );
  CREATE CLUSTERED INDEX nn_version_label_key ON "dbo"."nn_version_label" (version, id);
END;

IF OBJECT_ID(N'"dbo"."nn_version_shape"') IS NULL
BEGIN
  CREATE TABLE "dbo".nn_version_shape (
    "version" INT NOT NULL,
    "shape" NVARCHAR(200) COLLATE Latin1_General_BIN2 NOT NULL
  );
  CREATE CLUSTERED INDEX nn_version_shape_key ON "dbo"."nn_version_shape" (version, shape);
END;

IF OBJECT_ID(N'"dbo"."nn_held_out"') IS NULL
BEGIN
  CREATE TABLE "dbo".nn_held_out (
    "version" INT NOT NULL,
    "shape" NVARCHAR(200) COLLATE Latin1_General_BIN2 NOT NULL,
    "tokens" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NOT NULL
  );
  CREATE CLUSTERED INDEX nn_held_out_key ON "dbo"."nn_held_out" (version, shape);
END;

IF OBJECT_ID(N'"dbo"."nn_accepted"') IS NULL
BEGIN
  CREATE TABLE "dbo".nn_accepted (
    "model" NVARCHAR(200) COLLATE Latin1_General_BIN2 NOT NULL,
    "shape" NVARCHAR(200) COLLATE Latin1_General_BIN2 NOT NULL,
    "text" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NOT NULL
  );
  CREATE CLUSTERED INDEX nn_accepted_key ON "dbo"."nn_accepted" (model, shape);
END;

IF OBJECT_ID(N'"dbo"."nn_follow"') IS NULL
BEGIN
  CREATE TABLE "dbo".nn_follow (
    "model" NVARCHAR(200) COLLATE Latin1_General_BIN2 NOT NULL,
    "after_token" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NOT NULL,
    "token" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NOT NULL
  );
  CREATE CLUSTERED INDEX nn_follow_key ON "dbo"."nn_follow" (model);
END;

IF OBJECT_ID(N'"dbo"."nn_version_feature"') IS NULL
BEGIN
  CREATE TABLE "dbo".nn_version_feature (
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
  CREATE TABLE "dbo".nn_version_input (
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
  CREATE TABLE "dbo".nn_version_epoch (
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
  CREATE TABLE "dbo".nn_format (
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
DROP PROCEDURE IF EXISTS "dbo".nn_create_language_model;
DROP PROCEDURE IF EXISTS "dbo".nn_create_model;
DROP PROCEDURE IF EXISTS "dbo".nn_complete;
DROP PROCEDURE IF EXISTS "dbo".nn_check_recipe;
DROP PROCEDURE IF EXISTS "dbo".nn_within;
DROP PROCEDURE IF EXISTS "dbo".nn_drop_model;
DROP PROCEDURE IF EXISTS "dbo".nn_publish;
DROP PROCEDURE IF EXISTS "dbo".nn_sweep;
DROP PROCEDURE IF EXISTS "dbo".nn_lease;
DROP FUNCTION IF EXISTS "dbo".nn_is_leased;
DROP FUNCTION IF EXISTS "dbo".nn_lock;
DROP PROCEDURE IF EXISTS "dbo".nn_check_name;
DROP PROCEDURE IF EXISTS "dbo".nn_fit_vectors;
DROP PROCEDURE IF EXISTS "dbo".nn_read_records;
DROP FUNCTION IF EXISTS "dbo".nn_text_expression;
DROP FUNCTION IF EXISTS "dbo".nn_label_type;
DROP FUNCTION IF EXISTS "dbo".nn_trace;
DROP FUNCTION IF EXISTS "dbo".nn_predict;
DROP FUNCTION IF EXISTS "dbo".nn_vector_input;
DROP FUNCTION IF EXISTS "dbo".nn_attribute;
DROP FUNCTION IF EXISTS "dbo".nn_predict_row;
DROP FUNCTION IF EXISTS "dbo".nn_encode;
DROP FUNCTION IF EXISTS "dbo".nn_elements;
DROP FUNCTION IF EXISTS "dbo".nn_category;
DROP FUNCTION IF EXISTS "dbo".nn_calendar;
DROP FUNCTION IF EXISTS "dbo".nn_epoch;
DROP FUNCTION IF EXISTS "dbo".nn_seconds;
DROP FUNCTION IF EXISTS "dbo".nn_number;
DROP PROCEDURE IF EXISTS "dbo".nn_generate;
DROP FUNCTION IF EXISTS "dbo".nn_neighbors;
DROP FUNCTION IF EXISTS "dbo".nn_analogy;
DROP FUNCTION IF EXISTS "dbo".nn_known_token;
DROP FUNCTION IF EXISTS "dbo".nn_score;
DROP FUNCTION IF EXISTS "dbo".nn_attention;
DROP FUNCTION IF EXISTS "dbo".nn_score_tokens;
DROP FUNCTION IF EXISTS "dbo".nn_windows;
DROP FUNCTION IF EXISTS "dbo".nn_next_token;
DROP FUNCTION IF EXISTS "dbo".nn_prompt;
DROP FUNCTION IF EXISTS "dbo".nn_token_ids;
DROP FUNCTION IF EXISTS "dbo".nn_detokenize;
DROP FUNCTION IF EXISTS "dbo".nn_tokenize;
DROP FUNCTION IF EXISTS "dbo".nn_backpropagate;
DROP FUNCTION IF EXISTS "dbo".nn_scores;
DROP FUNCTION IF EXISTS "dbo".nn_apply;
DROP FUNCTION IF EXISTS "dbo".nn_forward;
DROP FUNCTION IF EXISTS "dbo".nn_parameters;
DROP FUNCTION IF EXISTS "dbo".nn_shares;
DROP FUNCTION IF EXISTS "dbo".nn_path;
DROP FUNCTION IF EXISTS "dbo".nn_prediction_squared_error;
DROP FUNCTION IF EXISTS "dbo".nn_losses_squared_error;
DROP FUNCTION IF EXISTS "dbo".nn_prediction_padded_cross_entropy;
DROP FUNCTION IF EXISTS "dbo".nn_losses_padded_cross_entropy;
DROP FUNCTION IF EXISTS "dbo".nn_prediction_cross_entropy;
DROP FUNCTION IF EXISTS "dbo".nn_losses_cross_entropy;
DROP FUNCTION IF EXISTS "dbo".nn_loss_explain_squared_error;
DROP FUNCTION IF EXISTS "dbo".nn_loss_squared_error;
DROP FUNCTION IF EXISTS "dbo".nn_loss_explain_padded_cross_entropy;
DROP FUNCTION IF EXISTS "dbo".nn_loss_padded_cross_entropy;
DROP FUNCTION IF EXISTS "dbo".nn_loss_explain_cross_entropy;
DROP FUNCTION IF EXISTS "dbo".nn_loss_cross_entropy;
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
DROP FUNCTION IF EXISTS "dbo".nn_text;
DROP FUNCTION IF EXISTS "dbo".nn_spell;
DROP FUNCTION IF EXISTS "dbo".nn_tokens;
DROP FUNCTION IF EXISTS "dbo".nn_cut;
DROP FUNCTION IF EXISTS "dbo".nn_prose_tokens;
DROP FUNCTION IF EXISTS "dbo".nn_sql_tokens;
DROP FUNCTION IF EXISTS "dbo".nn_close;
DROP FUNCTION IF EXISTS "dbo".nn_sql_words;
DROP FUNCTION IF EXISTS "dbo".nn_lower_ascii;
DROP FUNCTION IF EXISTS "dbo".nn_has_escapes;
DROP FUNCTION IF EXISTS "dbo".nn_unquote;
DROP FUNCTION IF EXISTS "dbo".nn_skip;
DROP FUNCTION IF EXISTS "dbo".nn_class;
DROP VIEW IF EXISTS "dbo".nn_run;
DROP VIEW IF EXISTS "dbo".nn_vocab;
DROP VIEW IF EXISTS "dbo".nn_feature;
DROP VIEW IF EXISTS "dbo".nn_neuron;
DROP VIEW IF EXISTS "dbo".nn_tensor_row;
DROP VIEW IF EXISTS "dbo".nn_weight;
DROP VIEW IF EXISTS "dbo".nn_model;
DROP VIEW IF EXISTS "dbo".nn_model_version;
DROP VIEW IF EXISTS "dbo".nn_layer;
DROP VIEW IF EXISTS "dbo".nn_version_parameter;
DROP FUNCTION IF EXISTS "dbo".nn_shape;
DROP FUNCTION IF EXISTS "dbo".nn_digest;
DROP FUNCTION IF EXISTS "dbo".nn_draw;
DROP FUNCTION IF EXISTS "dbo".nn_random;
DROP FUNCTION IF EXISTS "dbo".nn_uniform;
DROP FUNCTION IF EXISTS "dbo".nn_sha256;
DROP FUNCTION IF EXISTS "dbo".nn_hex_text;
DROP FUNCTION IF EXISTS "dbo".nn_hash;
DROP FUNCTION IF EXISTS "dbo".nn_utf8;
DROP FUNCTION IF EXISTS "dbo".nn_best;
DROP FUNCTION IF EXISTS "dbo".nn_scale;
DROP FUNCTION IF EXISTS "dbo".nn_sound;
DROP FUNCTION IF EXISTS "dbo".nn_magnitude;
DROP FUNCTION IF EXISTS "dbo".nn_is_vector;
DROP FUNCTION IF EXISTS "dbo".nn_width;
DROP FUNCTION IF EXISTS "dbo".nn_array;
DROP FUNCTION IF EXISTS "dbo".nn_joined;
DROP FUNCTION IF EXISTS "dbo".nn_numeral;
DROP FUNCTION IF EXISTS "dbo".nn_cells;
DROP FUNCTION IF EXISTS "dbo".nn_quoted;
DROP FUNCTION IF EXISTS "dbo".nn_members;
DROP FUNCTION IF EXISTS "dbo".nn_unescaped;
DROP FUNCTION IF EXISTS "dbo".nn_character;
DROP FUNCTION IF EXISTS "dbo".nn_hex;
DROP FUNCTION IF EXISTS "dbo".nn_escaped;
DROP FUNCTION IF EXISTS "dbo".nn_answering;
DROP FUNCTION IF EXISTS "dbo".nn_outlasted;
DROP FUNCTION IF EXISTS "dbo".nn_published;
DROP FUNCTION IF EXISTS "dbo".nn_range;
DROP PROCEDURE IF EXISTS "dbo".nn_refuse;
DROP FUNCTION IF EXISTS "dbo".nn_fail;
GO

-- A function cannot throw, but a failed cast quotes its text.
CREATE FUNCTION "dbo".nn_fail(@message NVARCHAR(1000)) RETURNS INT AS
BEGIN
  DECLARE @unused TABLE (n INT); -- With this, no later server inlines the cast and runs it early.
  RETURN CAST(N'sqlgrad: ' + @message AS INT);
END;
GO

CREATE PROCEDURE "dbo".nn_refuse @message NVARCHAR(2000) AS
BEGIN
  SET @message = REPLACE(@message, N'%', N'%%');
  IF @message IS NOT NULL THROW 50000, @message, 1;
END;
GO

CREATE FUNCTION "dbo".nn_range(@low INT, @high INT) RETURNS TABLE AS RETURN
  SELECT @low + n AS n FROM "dbo".nn_series WHERE n <= @high - @low;
GO

-- The version that a name points to. Comparisons ignore trailing spaces, so here and wherever tokens
-- or labels are compared, a character is put after both sides.
CREATE FUNCTION "dbo".nn_published(@name NVARCHAR(MAX), @wanted_task VARCHAR(20)) RETURNS INT AS
BEGIN
  DECLARE @version INT, @task VARCHAR(20);
  SELECT @version = v.version, @task = task
  FROM "dbo".nn_name AS n JOIN "dbo".nn_version AS v ON v.version = n.version
  WHERE n.model = @name AND n.model + N'.' = @name + N'.';
  IF @version IS NULL
    RETURN "dbo".nn_fail(CASE WHEN EXISTS (SELECT 1 FROM "dbo".nn_name WHERE model + N'.' = @name + N'.')
      THEN CONCAT(N'model "', @name, N'" has not finished training. If it was interrupted, use sqlgrad train --resume')
      ELSE CONCAT(N'there is no model "', @name, N'"') END);
  IF @wanted_task <> @task AND NOT (@wanted_task = 'table' AND @task <> 'language')
    RETURN "dbo".nn_fail(CONCAT(N'model "', @name, N'" is ', CASE
      WHEN @wanted_task = 'language' THEN N'not a language model'
      WHEN @task = 'language' THEN N'a language model'
      ELSE N'a regressor; use nn_predict_row' END));
  RETURN @version;
END;
GO

-- Without snapshot isolation, two replacements can delete a version under its reader, who asks this last.
CREATE FUNCTION "dbo".nn_outlasted(@version INT) RETURNS INT AS
BEGIN
  IF EXISTS (SELECT 1 FROM "dbo".nn_version WHERE version = @version) RETURN @version;
  RETURN "dbo".nn_fail(N'the model was dropped, or replaced twice, while it was being read');
END;
GO

-- For a scoring view, whose SQL fits only versions with the layers and the encoding of its origin.
CREATE FUNCTION "dbo".nn_answering(@name NVARCHAR(MAX), @origin INT) RETURNS @answering TABLE (version INT) AS
BEGIN
  DECLARE @version INT = "dbo".nn_published(@name, NULL);
  IF @origin <> (SELECT origin FROM "dbo".nn_version WHERE version = @version)
    SET @version = "dbo".nn_fail(CONCAT(N'model "', @name, N'" has changed since this view was made. Make the view again'));
  INSERT INTO @answering VALUES (@version);
  RETURN;
END;
GO

-- Text as it stands between JSON's quotes, with nothing left that FOR XML would write as a named entity.
CREATE FUNCTION "dbo".nn_escaped(@text NVARCHAR(MAX)) RETURNS NVARCHAR(MAX) AS
BEGIN
  DECLARE @code INT = 1, @u NVARCHAR(4) = NCHAR(92) + N'u00';
  SET @text = REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(@text COLLATE Latin1_General_BIN2,
    NCHAR(92), @u + N'5c'), N'"', @u + N'22'), N'&', @u + N'26'), N'<', @u + N'3c'), N'>', @u + N'3e');
  WHILE @code < 32 AND ISJSON(N'["' + @text + N'"]') = 0
  BEGIN
    SET @text = REPLACE(@text COLLATE Latin1_General_BIN2, NCHAR(@code), CONCAT(@u, @code / 16, SUBSTRING('0123456789abcdef', @code % 16 + 1, 1)));
    SET @code += 1;
  END;
  RETURN @text;
END;
GO

CREATE FUNCTION "dbo".nn_hex(@digits VARCHAR(8)) RETURNS INT AS
BEGIN
  SET @digits = RIGHT('00000000' + LOWER(@digits), 8);
  RETURN (SELECT SUM((CHARINDEX(SUBSTRING(@digits, 8 - n, 1), '0123456789abcdef') - 1) * POWER(16, n)) FROM "dbo".nn_series WHERE n < 8);
END;
GO

-- The character of a code point. In most collations, NCHAR gives NULL for one that needs a surrogate pair.
CREATE FUNCTION "dbo".nn_character(@code INT) RETURNS NVARCHAR(2) AS
BEGIN
  IF NCHAR(@code) IS NOT NULL RETURN NCHAR(@code);
  RETURN NCHAR(55296 + (@code - 65536) / 1024) + NCHAR(56320 + @code % 1024);
END;
GO

-- The reverse of nn_escaped, for any escape of JSON. The one for a backslash is undone last.
CREATE FUNCTION "dbo".nn_unescaped(@text NVARCHAR(MAX)) RETURNS NVARCHAR(MAX) AS
BEGIN
  DECLARE @slash NCHAR(1) = NCHAR(92), @at INT, @escape NVARCHAR(12), @code INT, @plain NVARCHAR(6);
  SET @text = REPLACE(REPLACE(@text COLLATE Latin1_General_BIN2, @slash + @slash, @slash + N'u005c'), @slash + N'u005C', @slash + N'u005c');
  SET @at = CHARINDEX(@slash, @text COLLATE Latin1_General_BIN2);
  WHILE @at > 0
  BEGIN
    SET @escape = SUBSTRING(@text COLLATE Latin1_General_BIN2, @at, CASE UNICODE(SUBSTRING(@text COLLATE Latin1_General_BIN2, @at + 1, 1)) WHEN 117 THEN 6 ELSE 2 END);
    SET @code = CASE RIGHT(LEFT(@escape, 2), 1) WHEN N'u' THEN "dbo".nn_hex(RIGHT(@escape, 4))
      WHEN N'b' THEN 8 WHEN N't' THEN 9 WHEN N'n' THEN 10 WHEN N'f' THEN 12 WHEN N'r' THEN 13 ELSE UNICODE(RIGHT(@escape, 1)) END;
    IF @code BETWEEN 55296 AND 56319
    BEGIN
      SET @escape = SUBSTRING(@text COLLATE Latin1_General_BIN2, @at, 12);
      SET @code = 65536 + (@code - 55296) * 1024 + "dbo".nn_hex(RIGHT(@escape, 4)) - 56320;
    END;
    SET @plain = CASE @code WHEN 92 THEN @escape ELSE "dbo".nn_character(@code) END;
    SET @text = REPLACE(@text COLLATE Latin1_General_BIN2, @escape, @plain);
    SET @at = CHARINDEX(@slash, @text COLLATE Latin1_General_BIN2, @at + 1);
  END;
  RETURN REPLACE(@text COLLATE Latin1_General_BIN2, @slash + N'u005c', @slash);
END;
GO

-- The members of a JSON array or object as text. Babelfish's OPENJSON leaves escapes in, so it is shown none.
CREATE FUNCTION "dbo".nn_members(@text NVARCHAR(MAX)) RETURNS TABLE AS RETURN
  SELECT CASE WHEN CHARINDEX(N'~', [key]) = 0 THEN [key] ELSE "dbo".nn_unescaped(REPLACE([key], N'~', NCHAR(92))) END COLLATE Latin1_General_BIN2 AS name,
         CASE WHEN CHARINDEX(N'~', value) = 0 THEN value
              WHEN type = 1 THEN "dbo".nn_unescaped(REPLACE(value, N'~', NCHAR(92)))
              ELSE REPLACE(value, N'~', NCHAR(92)) END COLLATE Latin1_General_BIN2 AS content, type
  FROM OPENJSON(REPLACE(REPLACE(REPLACE(REPLACE(@text COLLATE Latin1_General_BIN2,
    N'~', N'~u007e'), NCHAR(92) + NCHAR(92), N'~u005c'), NCHAR(92) + N'"', N'~u0022'), NCHAR(92), N'~'));
GO

CREATE FUNCTION "dbo".nn_quoted(@text NVARCHAR(MAX)) RETURNS NVARCHAR(MAX) AS
BEGIN
  RETURN N'"' + "dbo".nn_escaped(@text) + N'"';
END;
GO

-- An array is JSON. These are the elements of one, from 0; what is no number is NULL.
CREATE FUNCTION "dbo".nn_cells(@vector NVARCHAR(MAX)) RETURNS TABLE AS RETURN
  SELECT CAST([key] AS INT) AS j, CASE WHEN type = 2 THEN CAST(value AS FLOAT) END AS value FROM OPENJSON(@vector);
GO

-- A number in JSON. A cast gives six digits, and style 3 gives all seventeen.
CREATE FUNCTION "dbo".nn_numeral(@x FLOAT) RETURNS VARCHAR(30) AS
BEGIN
  RETURN CASE WHEN @x IS NULL THEN 'null'
              WHEN CAST(CAST(@x AS VARCHAR(30)) AS FLOAT) = @x THEN CAST(@x AS VARCHAR(30))
              ELSE CONVERT(VARCHAR(30), @x, 3) END;
END;
GO

-- FOR XML is how SQL Server 2016 joins text. This takes the tags off a column that is named c, and decodes
-- the character references that stand for a lone space, a control character or an emoji.
CREATE FUNCTION "dbo".nn_joined(@text NVARCHAR(MAX)) RETURNS NVARCHAR(MAX) AS
BEGIN
  DECLARE @at INT = CHARINDEX(N'&#x', @text COLLATE Latin1_General_BIN2), @digits VARCHAR(8);
  WHILE @at > 0
  BEGIN
    SET @digits = SUBSTRING(@text COLLATE Latin1_General_BIN2, @at + 3, CHARINDEX(N';', @text COLLATE Latin1_General_BIN2, @at) - @at - 3);
    SET @text = REPLACE(@text COLLATE Latin1_General_BIN2, N'&#x' + @digits + N';', "dbo".nn_character("dbo".nn_hex(@digits)));
    SET @at = CHARINDEX(N'&#x', @text COLLATE Latin1_General_BIN2, @at + 1);
  END;
  RETURN REPLACE(REPLACE(@text COLLATE Latin1_General_BIN2, N'<c>', N''), N'</c>', N'');
END;
GO

-- The array of such a column, each of whose values begins with a comma.
CREATE FUNCTION "dbo".nn_array(@xml NVARCHAR(MAX)) RETURNS NVARCHAR(MAX) AS
BEGIN
  RETURN CONCAT(N'[', SUBSTRING("dbo".nn_joined(@xml), 2, 2000000000), N']');
END;
GO

CREATE FUNCTION "dbo".nn_width(@array NVARCHAR(MAX)) RETURNS INT AS
BEGIN
  IF @array IS NULL OR LEFT(LTRIM(@array), 1) <> N'[' RETURN NULL;
  IF ISJSON(@array) = 0 RETURN NULL;
  RETURN (SELECT COUNT(*) FROM OPENJSON(@array));
END;
GO

CREATE FUNCTION "dbo".nn_is_vector(@text NVARCHAR(MAX)) RETURNS INT AS
BEGIN
  IF "dbo".nn_width(@text) IS NULL RETURN 0;
  RETURN CASE WHEN EXISTS (SELECT 1 FROM OPENJSON(@text) WHERE type NOT IN (0, 2)) THEN 0 ELSE 1 END;
END;
GO

-- The largest absolute value, but at least a bound; above 1e300 unless every element is a number.
CREATE FUNCTION "dbo".nn_magnitude(@vector NVARCHAR(MAX), @bound FLOAT) RETURNS FLOAT AS
BEGIN
  IF "dbo".nn_width(@vector) IS NULL RETURN @bound;
  RETURN (SELECT CASE WHEN COUNT(value) < COUNT(*) THEN 1e308 WHEN MAX(ABS(value)) > @bound THEN MAX(ABS(value)) ELSE @bound END
          FROM "dbo".nn_cells(@vector));
END;
GO

CREATE FUNCTION "dbo".nn_sound(@vector NVARCHAR(MAX), @width INT) RETURNS NVARCHAR(MAX) AS
BEGIN
  IF "dbo".nn_width(@vector) = @width AND "dbo".nn_magnitude(@vector, 0) <= 1e300 RETURN @vector;
  RETURN "dbo".nn_fail(CONCAT(N'a vector is not ', @width, N' finite numbers'));
END;
GO

CREATE FUNCTION "dbo".nn_scale(@vector NVARCHAR(MAX), @divisor FLOAT) RETURNS NVARCHAR(MAX) AS
BEGIN
  IF @divisor = 1 RETURN @vector;
  RETURN "dbo".nn_array((
    SELECT ',' + CASE value WHEN 0 THEN '0' ELSE "dbo".nn_numeral(value / @divisor) END AS c
    FROM "dbo".nn_cells(@vector) ORDER BY j FOR XML PATH('')));
END;
GO

-- The index of the largest element, from 0. A tie goes to the lowest.
CREATE FUNCTION "dbo".nn_best(@vector NVARCHAR(MAX)) RETURNS INT AS
BEGIN
  RETURN (SELECT TOP (1) j FROM "dbo".nn_cells(@vector) ORDER BY value DESC, j);
END;
GO

-- The bytes of a text in UTF-8, from 1.
CREATE FUNCTION "dbo".nn_utf8(@text NVARCHAR(MAX)) RETURNS @bytes TABLE (place INT PRIMARY KEY, byte INT) AS
BEGIN
  DECLARE @at INT = 1, @length INT = LEN(@text COLLATE Latin1_General_BIN2 + N'.'), @written INT = 0, @code INT, @more INT;
  WHILE @at < @length
  BEGIN
    SET @code = UNICODE(SUBSTRING(@text COLLATE Latin1_General_BIN2, @at, 1));
    IF @code BETWEEN 55296 AND 56319
    BEGIN
      SET @at += 1;
      SET @code = 65536 + (@code - 55296) * 1024 + UNICODE(SUBSTRING(@text COLLATE Latin1_General_BIN2, @at, 1)) - 56320;
    END;
    SET @more = CASE WHEN @code < 128 THEN 0 WHEN @code < 2048 THEN 1 WHEN @code < 65536 THEN 2 ELSE 3 END;
    INSERT INTO @bytes
    SELECT @written + n + 1, CASE WHEN @more = 0 THEN @code
                                  WHEN n = 0 THEN 256 - 128 / POWER(2, @more) + @code / POWER(64, @more)
                                  ELSE 128 + @code / POWER(64, @more - n) % 64 END
    FROM "dbo".nn_series WHERE n <= @more;
    SELECT @written += @more + 1, @at += 1;
  END;
  RETURN;
END;
GO

-- SHA-256 of a text in UTF-8. VARCHAR is that if the text is ASCII, or if the database says so.
CREATE FUNCTION "dbo".nn_hash(@text NVARCHAR(MAX)) RETURNS VARBINARY(32) AS
BEGIN
  IF SUBSTRING(HASHBYTES('SHA2_256', CAST(NCHAR(233) AS VARCHAR(2))), 1, 4) = 0x4A99557E
     OR PATINDEX(N'%[^' + NCHAR(1) + N'-' + NCHAR(127) + N']%', @text COLLATE Latin1_General_BIN2) = 0
    RETURN HASHBYTES('SHA2_256', CAST(@text AS VARCHAR(MAX)));
  DECLARE @bytes TABLE (place INT PRIMARY KEY, byte INT);
  DECLARE @all VARBINARY(MAX) = 0x, @place INT = 1;
  INSERT INTO @bytes SELECT place, byte FROM "dbo".nn_utf8(@text);
  WHILE EXISTS (SELECT 1 FROM @bytes WHERE place = @place)
    SELECT @all += CAST(byte AS BINARY(1)), @place += 1 FROM @bytes WHERE place = @place;
  RETURN CASE WHEN @text IS NOT NULL THEN HASHBYTES('SHA2_256', @all) END;
END;
GO

CREATE FUNCTION "dbo".nn_hex_text(@bytes VARBINARY(MAX)) RETURNS VARCHAR(MAX) AS
BEGIN
  IF CONVERT(VARCHAR(2), 0x41, 2) = '41' RETURN LOWER(CONVERT(VARCHAR(MAX), @bytes, 2));
  -- Babelfish ignores that style.
  RETURN "dbo".nn_joined((
    SELECT SUBSTRING('0123456789abcdef', CAST(SUBSTRING(@bytes, n / 2 + 1, 1) AS INT) / (16 - 15 * (n % 2)) % 16 + 1, 1) AS c
    FROM "dbo".nn_series WHERE n < 2 * DATALENGTH(@bytes) ORDER BY n FOR XML PATH('')));
END;
GO

CREATE FUNCTION "dbo".nn_sha256(@text NVARCHAR(MAX)) RETURNS VARCHAR(64) AS
BEGIN
  RETURN "dbo".nn_hex_text("dbo".nn_hash(@text));
END;
GO

-- Uniform in (0, 1), from 52 bits of a hash.
CREATE FUNCTION "dbo".nn_uniform(@hash VARBINARY(32)) RETURNS TABLE AS RETURN
  SELECT (CAST(SUBSTRING(@hash, 1, 7) AS BIGINT) / 16 + CAST(0.5 AS FLOAT)) / 4503599627370496 AS draw;
GO

-- The same number on every engine.
CREATE FUNCTION "dbo".nn_random(@seed BIGINT, @key NVARCHAR(MAX)) RETURNS FLOAT AS
BEGIN
  DECLARE @hash VARBINARY(32) = "dbo".nn_hash(CONCAT(@seed, ':', @key));
  RETURN (SELECT draw FROM "dbo".nn_uniform(@hash));
END;
GO

-- The same for an ASCII key. SQL Server 2016 inlines this, and no scalar function.
CREATE FUNCTION "dbo".nn_draw(@seed BIGINT, @key VARCHAR(200)) RETURNS TABLE AS RETURN
  SELECT draw FROM "dbo".nn_uniform(HASHBYTES('SHA2_256', CAST(CONCAT(@seed, ':', @key) AS VARCHAR(240))));
GO

-- Stands in for the key of a row that has none. Integers, so that every engine agrees.
CREATE FUNCTION "dbo".nn_digest(@vector NVARCHAR(MAX)) RETURNS VARCHAR(40) AS
BEGIN
  IF "dbo".nn_width(@vector) IS NULL RETURN NULL;
  RETURN (SELECT CAST(SUM(CASE WHEN ABS(value) < 1e9 THEN CAST(FLOOR(value * 1024) AS DECIMAL(20, 0)) * (j + 1) ELSE 0 END) AS VARCHAR(40))
          FROM "dbo".nn_cells(@vector));
END;
GO

-- The tokens are joined as one JSON string, which is then read.
CREATE FUNCTION "dbo".nn_shape(@tokens NVARCHAR(MAX)) RETURNS VARCHAR(64) AS
BEGIN
  DECLARE @joined NVARCHAR(MAX) = "dbo".nn_joined((
    SELECT NCHAR(92) + N'u001f' + "dbo".nn_escaped(content) AS c FROM "dbo".nn_members(@tokens) ORDER BY CAST(name AS INT) FOR XML PATH('')));
  RETURN "dbo".nn_sha256("dbo".nn_unescaped(SUBSTRING(@joined, 7, 2000000000)));
END;
GO

-- The tensors that each version's layers declare.
CREATE VIEW "dbo".nn_version_parameter AS
SELECT version, layer, parameter COLLATE Latin1_General_BIN2 AS parameter, height, width, mean, SQRT(CAST(gain AS FLOAT) / width) AS deviation,
       CASE WHEN layer = 0 THEN parameter ELSE CONCAT('layer', layer, '.', parameter) END COLLATE Latin1_General_BIN2 AS tensor
FROM "dbo".nn_version_layer
CROSS APPLY (VALUES
  (N'dense_relu', N'weight', units, inputs, 0, 2e0),
  (N'dense_relu', N'bias', units, 1, 0, 0e0),
  (N'dense_tanh', N'weight', units, inputs, 0, 2e0),
  (N'dense_tanh', N'bias', units, 1, 0, 0e0),
  (N'dense_sigmoid', N'weight', units, inputs, 0, 2e0),
  (N'dense_sigmoid', N'bias', units, 1, 0, 0e0),
  (N'dense', N'weight', units, inputs, 0, 2e0),
  (N'dense', N'bias', units, 1, 0, 0e0),
  (N'embedding', N'embedding', tokens, units, 0, 2e0),
  (N'sequence_embedding', N'embedding', tokens, units, 0, 0.25e0),
  (N'sequence_embedding', N'position_embedding', inputs, units, 0, 0.25e0),
  (N'transformer_block', N'attention_gain', inputs, 1, 1, 0e0),
  (N'transformer_block', N'attention_shift', inputs, 1, 0, 0e0),
  (N'transformer_block', N'query_weight', (head_width * heads), inputs, 0, 0.25e0),
  (N'transformer_block', N'key_weight', (head_width * heads), inputs, 0, 0.25e0),
  (N'transformer_block', N'value_weight', (head_width * heads), inputs, 0, 0.25e0),
  (N'transformer_block', N'join_weight', inputs, (head_width * heads), 0, 0.25e0),
  (N'transformer_block', N'feed_gain', inputs, 1, 1, 0e0),
  (N'transformer_block', N'feed_shift', inputs, 1, 0, 0e0),
  (N'transformer_block', N'up_weight', hidden, inputs, 0, 0.25e0),
  (N'transformer_block', N'up_bias', hidden, 1, 0, 0e0),
  (N'transformer_block', N'down_weight', inputs, hidden, 0, 0.25e0),
  (N'transformer_block', N'down_bias', inputs, 1, 0, 0e0),
  (N'layer_norm', N'gain', inputs, 1, 1, 0e0),
  (N'layer_norm', N'shift', inputs, 1, 0, 0e0)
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

-- The published tensors as other engines store them: an array for each row of each slot.
CREATE VIEW "dbo".nn_tensor_row AS
SELECT r.version, layer, parameter, slot, i, "dbo".nn_array((
         SELECT ',' + "dbo".nn_numeral(x) AS c
         FROM "dbo".nn_version_tensor AS t CROSS APPLY (VALUES
           (N'sgd', N'value', t.value),
           (N'momentum', N'value', t.value),
           (N'momentum', N'velocity', t.velocity),
           (N'adam', N'value', t.value),
           (N'adam', N'mean', t.mean),
           (N'adam', N'variance', t.variance)
         ) AS cells (of_optimizer, of_slot, x)
         WHERE t.version = r.version AND t.layer = r.layer AND t.parameter = r.parameter AND t.i = r.i
           AND of_optimizer COLLATE Latin1_General_BIN2 = r.optimizer AND of_slot COLLATE Latin1_General_BIN2 = r.slot AND (j = 0 OR LEFT(r.slot, 4) <> 'row_')
         ORDER BY j FOR XML PATH(''))) AS elements
FROM (
  SELECT t.version, layer, parameter, i, optimizer, CAST(slot AS VARCHAR(40)) COLLATE Latin1_General_BIN2 AS slot
  FROM "dbo".nn_version_tensor AS t
  JOIN "dbo".nn_version AS v ON v.version = t.version
  CROSS APPLY (VALUES
    (N'sgd', N'value', t.value),
    (N'momentum', N'value', t.value),
    (N'momentum', N'velocity', t.velocity),
    (N'adam', N'value', t.value),
    (N'adam', N'mean', t.mean),
    (N'adam', N'variance', t.variance)
  ) AS slots (of_optimizer, slot, x)
  WHERE j = 0 AND of_optimizer COLLATE Latin1_General_BIN2 = optimizer
) AS r;
GO

CREATE VIEW "dbo".nn_neuron AS
SELECT model, w.layer, w.i AS neuron, elements AS weights, b.value AS bias
FROM "dbo".nn_name AS n
JOIN "dbo".nn_tensor_row AS w ON w.version = n.version AND w.parameter = 'weight' AND slot = 'value'
JOIN "dbo".nn_version_tensor AS b ON b.version = w.version AND b.layer = w.layer AND b.parameter = 'bias' AND b.i = w.i;
GO

CREATE VIEW "dbo".nn_feature AS
SELECT model, feature, column_name, kind,
       (SELECT COUNT(*) FROM "dbo".nn_version_input AS i WHERE i.version = f.version AND i.feature = f.feature) AS inputs,
       reason, categories
FROM "dbo".nn_name AS n
JOIN "dbo".nn_version_feature AS f ON f.version = n.version;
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
SELECT n.model, epoch, e.steps, e.loss, elapsed_ms, e.examples, e.lr, validation_loss, validation_accuracy, test_loss, test_accuracy,
       table_rows, buffer_hits, buffer_reads, temp_bytes
FROM "dbo".nn_name AS n
JOIN "dbo".nn_version_epoch AS e
  ON e.version = COALESCE((SELECT version FROM "dbo".nn_model_version WHERE model = n.model AND state = 'unfinished'), n.version);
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

CREATE FUNCTION "dbo".nn_cut(@text NVARCHAR(MAX), @tokenizer VARCHAR(20)) RETURNS @tokens TABLE (pos INT, token NVARCHAR(MAX) COLLATE Latin1_General_BIN2) AS
BEGIN
  DECLARE @unused INT;
  IF LEN(@text) > 10000000 SET @unused = "dbo".nn_fail(N'a text is longer than the limit of 10,000,000 characters');
  IF @tokenizer = 'sql'
    INSERT INTO @tokens SELECT pos, token FROM "dbo".nn_sql_tokens(@text);
  ELSE IF @tokenizer = 'sql_literals'
    INSERT INTO @tokens SELECT pos, word FROM "dbo".nn_sql_words(@text);
  ELSE
    INSERT INTO @tokens SELECT pos, token FROM "dbo".nn_prose_tokens(@text, CASE @tokenizer WHEN 'word' THEN 1 ELSE 0 END);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_tokens(@text NVARCHAR(MAX), @tokenizer VARCHAR(20)) RETURNS NVARCHAR(MAX) AS
BEGIN
  RETURN "dbo".nn_array((SELECT ',' + "dbo".nn_quoted(token) AS c FROM "dbo".nn_cut(@text, @tokenizer) ORDER BY pos FOR XML PATH('')));
END;
GO

-- Token c as text, with a space if it needs one after tokens a and b.
CREATE FUNCTION "dbo".nn_spell(@tokenizer VARCHAR(20), @a NVARCHAR(MAX), @b NVARCHAR(MAX), @c NVARCHAR(MAX)) RETURNS NVARCHAR(MAX) AS
BEGIN
  IF @tokenizer = 'char' RETURN @c;
  IF @tokenizer = 'word' RETURN CASE WHEN @b IS NULL OR @c COLLATE Latin1_General_BIN2 IN (N',', N'.', N';', N':', N'!', N'?', N')') THEN N'' ELSE N' ' END + @c;
  RETURN CASE
    WHEN @b IS NULL OR @c COLLATE Latin1_General_BIN2 IN (N',', N')', N']', N';', N'::') OR @b COLLATE Latin1_General_BIN2 IN (N'(', N'[', N'::') THEN N''
    WHEN N'.' COLLATE Latin1_General_BIN2 IN (@b, @c) THEN
      CASE WHEN N'<num>' IN (@b, @c) OR UNICODE(@b) BETWEEN 48 AND 57 OR UNICODE(@c) BETWEEN 48 AND 57 THEN N' ' ELSE N'' END
    WHEN @b COLLATE Latin1_General_BIN2 IN (N'-', N'+') AND @c COLLATE Latin1_General_BIN2 NOT IN (N'-', N'+') AND @a COLLATE Latin1_General_BIN2 IN (N'(', N',', N'=', N'<', N'>', N'<=', N'>=', N'<>', N'!=', N'select') THEN N''
    WHEN @c COLLATE Latin1_General_BIN2 IN (N'(', N'[') AND (UNICODE(@b) BETWEEN 97 AND 122 OR UNICODE(@b) = 95)
         AND COALESCE(@a, N'') COLLATE Latin1_General_BIN2 NOT IN (N'into', N'table', N'references') AND @b COLLATE Latin1_General_BIN2 NOT IN (
           'all', 'and', 'any', 'as', 'between', 'by', 'case', 'check', 'conflict', 'distinct', 'else',
           'except', 'exists', 'filter', 'from', 'group', 'having', 'in', 'intersect', 'join', 'key',
           'lateral', 'not', 'on', 'or', 'over', 'select', 'set', 'then', 'union', 'unique', 'using',
           'values', 'when', 'where', 'with') THEN N''
    ELSE N' ' END
    + CASE @c COLLATE Latin1_General_BIN2 WHEN N'<str>' THEN N'''text''' WHEN N'<num>' THEN N'1' WHEN N'<list>' THEN N'1, 2'
              WHEN N'<param>' THEN N'$1' WHEN N'<unk>' THEN N'unknown' ELSE @c END;
END;
GO

CREATE FUNCTION "dbo".nn_text(@tokens NVARCHAR(MAX), @tokenizer VARCHAR(20)) RETURNS NVARCHAR(MAX) AS
BEGIN
  DECLARE @words TABLE (pos INT, token NVARCHAR(MAX) COLLATE Latin1_General_BIN2);
  -- FOR JSON makes an object of each token.
  INSERT INTO @words
  SELECT CAST(name AS INT), CASE type WHEN 5 THEN (SELECT MIN(field.content) FROM "dbo".nn_members(e.content) AS field) ELSE content END
  FROM "dbo".nn_members(@tokens) AS e;
  RETURN COALESCE("dbo".nn_unescaped("dbo".nn_joined((
    SELECT "dbo".nn_escaped("dbo".nn_spell(@tokenizer, a, b, token)) AS c
    FROM (SELECT pos, token, LAG(token, 2) OVER (ORDER BY pos) AS a, LAG(token) OVER (ORDER BY pos) AS b FROM @words WHERE token <> N'</s>') AS words
    ORDER BY pos FOR XML PATH('')))), N'');
END;
GO

CREATE FUNCTION "dbo".nn_forward_dense_relu(@given "dbo".nn_matrices READONLY, @batch INT, @inputs INT, @units INT, @tokens INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- sum = input . weight^T + bias^T    [batch x units]
  DECLARE @sum TABLE (i INT, j INT, value FLOAT);
  WITH input AS (SELECT i, j, value FROM @given WHERE name = N'input'),
       weight AS (SELECT i, j, value FROM @given WHERE name = N'weight'),
       bias AS (SELECT i, j, value FROM @given WHERE name = N'bias')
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

  -- output = relu(sum)    [batch x units]
  INSERT INTO @results
  SELECT N'output', i, j, value FROM (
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
  -- sum_grad = output_grad * (output > 0)    [batch x units]
  DECLARE @sum_grad TABLE (i INT, j INT, value FLOAT);
  WITH output_grad AS (SELECT i, j, value FROM @given WHERE name = N'output_grad'),
       outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @sum_grad
  SELECT output_grad.i AS i, output_grad.j AS j, output_grad.value * CASE WHEN outputs.value > 0e0 THEN 1e0 ELSE 0e0 END AS value
  FROM output_grad
  JOIN outputs ON outputs.i = output_grad.i AND outputs.j = output_grad.j
  OPTION (RECOMPILE);

  -- input_grad = sum_grad . weight    [batch x inputs]
  IF @wants_input_grad = 1
  BEGIN
    WITH weight AS (SELECT i, j, value FROM @given WHERE name = N'weight')
    INSERT INTO @results
    SELECT N'input_grad', i, j, value FROM (
      SELECT sum_grad.i AS i, weight.j AS j, SUM(sum_grad.value * weight.value) AS value
      FROM @sum_grad AS sum_grad JOIN weight ON weight.i = sum_grad.j
      WHERE (sum_grad.value <> 0 OR sum_grad.j = 0) AND (weight.value <> 0 OR weight.i = 0)
      GROUP BY sum_grad.i, weight.j
    ) AS cells
    OPTION (RECOMPILE);
  END;

  -- weight_grad = sum_grad^T . input    [units x inputs]
  WITH input AS (SELECT i, j, value FROM @given WHERE name = N'input')
  INSERT INTO @results
  SELECT N'weight_grad', i, j, value FROM (
    SELECT sum_grad.j AS i, input.j AS j, SUM(sum_grad.value * input.value) AS value
    FROM @sum_grad AS sum_grad JOIN input ON input.i = sum_grad.i
    WHERE (sum_grad.value <> 0 OR sum_grad.i = 0) AND (input.value <> 0 OR input.i = 0)
    GROUP BY sum_grad.j, input.j
  ) AS cells
  OPTION (RECOMPILE);

  -- bias_grad = row_sum(sum_grad^T)    [units x 1]
  INSERT INTO @results
  SELECT N'bias_grad', i, j, value FROM (
    SELECT sum_grad.j AS i, 0 AS j, SUM(sum_grad.value) AS value FROM @sum_grad AS sum_grad GROUP BY sum_grad.j
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_forward_dense_tanh(@given "dbo".nn_matrices READONLY, @batch INT, @inputs INT, @units INT, @tokens INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- sum = input . weight^T + bias^T    [batch x units]
  DECLARE @sum TABLE (i INT, j INT, value FLOAT);
  WITH input AS (SELECT i, j, value FROM @given WHERE name = N'input'),
       weight AS (SELECT i, j, value FROM @given WHERE name = N'weight'),
       bias AS (SELECT i, j, value FROM @given WHERE name = N'bias')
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

  -- output = tanh(sum)    [batch x units]
  INSERT INTO @results
  SELECT N'output', i, j, value FROM (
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
  -- sum_grad = output_grad * (1 - output * output)    [batch x units]
  DECLARE @sum_grad TABLE (i INT, j INT, value FLOAT);
  WITH output_grad AS (SELECT i, j, value FROM @given WHERE name = N'output_grad'),
       outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @sum_grad
  SELECT output_grad.i AS i, output_grad.j AS j, output_grad.value * (1e0 - outputs.value * outputs.value) AS value
  FROM output_grad
  JOIN outputs ON outputs.i = output_grad.i AND outputs.j = output_grad.j
  OPTION (RECOMPILE);

  -- input_grad = sum_grad . weight    [batch x inputs]
  IF @wants_input_grad = 1
  BEGIN
    WITH weight AS (SELECT i, j, value FROM @given WHERE name = N'weight')
    INSERT INTO @results
    SELECT N'input_grad', i, j, value FROM (
      SELECT sum_grad.i AS i, weight.j AS j, SUM(sum_grad.value * weight.value) AS value
      FROM @sum_grad AS sum_grad JOIN weight ON weight.i = sum_grad.j
      WHERE (sum_grad.value <> 0 OR sum_grad.j = 0) AND (weight.value <> 0 OR weight.i = 0)
      GROUP BY sum_grad.i, weight.j
    ) AS cells
    OPTION (RECOMPILE);
  END;

  -- weight_grad = sum_grad^T . input    [units x inputs]
  WITH input AS (SELECT i, j, value FROM @given WHERE name = N'input')
  INSERT INTO @results
  SELECT N'weight_grad', i, j, value FROM (
    SELECT sum_grad.j AS i, input.j AS j, SUM(sum_grad.value * input.value) AS value
    FROM @sum_grad AS sum_grad JOIN input ON input.i = sum_grad.i
    WHERE (sum_grad.value <> 0 OR sum_grad.i = 0) AND (input.value <> 0 OR input.i = 0)
    GROUP BY sum_grad.j, input.j
  ) AS cells
  OPTION (RECOMPILE);

  -- bias_grad = row_sum(sum_grad^T)    [units x 1]
  INSERT INTO @results
  SELECT N'bias_grad', i, j, value FROM (
    SELECT sum_grad.j AS i, 0 AS j, SUM(sum_grad.value) AS value FROM @sum_grad AS sum_grad GROUP BY sum_grad.j
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_forward_dense_sigmoid(@given "dbo".nn_matrices READONLY, @batch INT, @inputs INT, @units INT, @tokens INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- input_scaled = 0.5 * (input . weight^T + bias^T)    [batch x units]
  DECLARE @input_scaled TABLE (i INT, j INT, value FLOAT);
  WITH input AS (SELECT i, j, value FROM @given WHERE name = N'input'),
       weight AS (SELECT i, j, value FROM @given WHERE name = N'weight'),
       bias AS (SELECT i, j, value FROM @given WHERE name = N'bias')
  INSERT INTO @input_scaled
  SELECT product.i AS i, product.j AS j, 0.5e0 * (product.value + bias.value) AS value
  FROM (
    SELECT input.i AS i, weight.i AS j, SUM(input.value * weight.value) AS value
    FROM input JOIN weight ON weight.j = input.j
    WHERE (input.value <> 0 OR input.j = 0) AND (weight.value <> 0 OR weight.j = 0)
    GROUP BY input.i, weight.i
  ) AS product
  JOIN bias ON bias.i = product.j
  OPTION (RECOMPILE);

  -- tanh = tanh(input_scaled)    [batch x units]
  DECLARE @tanh TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @tanh
  SELECT input_scaled.i AS i, input_scaled.j AS j, CASE WHEN ABS(input_scaled.value) > 20 THEN SIGN(input_scaled.value) ELSE 1 - 2 / (EXP(2 * (input_scaled.value)) + 1) END AS value
  FROM @input_scaled AS input_scaled
  OPTION (RECOMPILE);

  -- output = 0.5 * tanh + 0.5    [batch x units]
  INSERT INTO @results
  SELECT N'output', i, j, value FROM (
    SELECT tanh.i AS i, tanh.j AS j, 0.5e0 * tanh.value + 0.5e0 AS value
    FROM @tanh AS tanh
  ) AS cells
  OPTION (RECOMPILE);

  INSERT INTO @results
  SELECT N'tanh', i, j, value FROM (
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
  -- sum_grad = output_grad * 0.5 * (1 - tanh * tanh) * 0.5    [batch x units]
  DECLARE @sum_grad TABLE (i INT, j INT, value FLOAT);
  WITH output_grad AS (SELECT i, j, value FROM @given WHERE name = N'output_grad'),
       tanh AS (SELECT i, j, value FROM @given WHERE name = N'tanh')
  INSERT INTO @sum_grad
  SELECT output_grad.i AS i, output_grad.j AS j, output_grad.value * 0.5e0 * (1e0 - tanh.value * tanh.value) * 0.5e0 AS value
  FROM output_grad
  JOIN tanh ON tanh.i = output_grad.i AND tanh.j = output_grad.j
  OPTION (RECOMPILE);

  -- input_grad = sum_grad . weight    [batch x inputs]
  IF @wants_input_grad = 1
  BEGIN
    WITH weight AS (SELECT i, j, value FROM @given WHERE name = N'weight')
    INSERT INTO @results
    SELECT N'input_grad', i, j, value FROM (
      SELECT sum_grad.i AS i, weight.j AS j, SUM(sum_grad.value * weight.value) AS value
      FROM @sum_grad AS sum_grad JOIN weight ON weight.i = sum_grad.j
      WHERE (sum_grad.value <> 0 OR sum_grad.j = 0) AND (weight.value <> 0 OR weight.i = 0)
      GROUP BY sum_grad.i, weight.j
    ) AS cells
    OPTION (RECOMPILE);
  END;

  -- weight_grad = sum_grad^T . input    [units x inputs]
  WITH input AS (SELECT i, j, value FROM @given WHERE name = N'input')
  INSERT INTO @results
  SELECT N'weight_grad', i, j, value FROM (
    SELECT sum_grad.j AS i, input.j AS j, SUM(sum_grad.value * input.value) AS value
    FROM @sum_grad AS sum_grad JOIN input ON input.i = sum_grad.i
    WHERE (sum_grad.value <> 0 OR sum_grad.i = 0) AND (input.value <> 0 OR input.i = 0)
    GROUP BY sum_grad.j, input.j
  ) AS cells
  OPTION (RECOMPILE);

  -- bias_grad = row_sum(sum_grad^T)    [units x 1]
  INSERT INTO @results
  SELECT N'bias_grad', i, j, value FROM (
    SELECT sum_grad.j AS i, 0 AS j, SUM(sum_grad.value) AS value FROM @sum_grad AS sum_grad GROUP BY sum_grad.j
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_forward_dense(@given "dbo".nn_matrices READONLY, @batch INT, @inputs INT, @units INT, @tokens INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- output = input . weight^T + bias^T    [batch x units]
  WITH input AS (SELECT i, j, value FROM @given WHERE name = N'input'),
       weight AS (SELECT i, j, value FROM @given WHERE name = N'weight'),
       bias AS (SELECT i, j, value FROM @given WHERE name = N'bias')
  INSERT INTO @results
  SELECT N'output', i, j, value FROM (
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
  -- input_grad = output_grad . weight    [batch x inputs]
  IF @wants_input_grad = 1
  BEGIN
    WITH output_grad AS (SELECT i, j, value FROM @given WHERE name = N'output_grad'),
         weight AS (SELECT i, j, value FROM @given WHERE name = N'weight')
    INSERT INTO @results
    SELECT N'input_grad', i, j, value FROM (
      SELECT output_grad.i AS i, weight.j AS j, SUM(output_grad.value * weight.value) AS value
      FROM output_grad JOIN weight ON weight.i = output_grad.j
      WHERE (output_grad.value <> 0 OR output_grad.j = 0) AND (weight.value <> 0 OR weight.i = 0)
      GROUP BY output_grad.i, weight.j
    ) AS cells
    OPTION (RECOMPILE);
  END;

  -- weight_grad = output_grad^T . input    [units x inputs]
  WITH output_grad AS (SELECT i, j, value FROM @given WHERE name = N'output_grad'),
       input AS (SELECT i, j, value FROM @given WHERE name = N'input')
  INSERT INTO @results
  SELECT N'weight_grad', i, j, value FROM (
    SELECT output_grad.j AS i, input.j AS j, SUM(output_grad.value * input.value) AS value
    FROM output_grad JOIN input ON input.i = output_grad.i
    WHERE (output_grad.value <> 0 OR output_grad.i = 0) AND (input.value <> 0 OR input.i = 0)
    GROUP BY output_grad.j, input.j
  ) AS cells
  OPTION (RECOMPILE);

  -- bias_grad = row_sum(output_grad^T)    [units x 1]
  WITH output_grad AS (SELECT i, j, value FROM @given WHERE name = N'output_grad')
  INSERT INTO @results
  SELECT N'bias_grad', i, j, value FROM (
    SELECT output_grad.j AS i, 0 AS j, SUM(output_grad.value) AS value FROM output_grad GROUP BY output_grad.j
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_forward_embedding(@given "dbo".nn_matrices READONLY, @batch INT, @inputs INT, @units INT, @tokens INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- output = gather(embedding, input)    [batch x (inputs * units)]
  WITH embedding AS (SELECT i, j, value FROM @given WHERE name = N'embedding'),
       input AS (SELECT i, j, value FROM @given WHERE name = N'input')
  INSERT INTO @results
  SELECT N'output', i, j, value FROM (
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
  -- input_grad = 0    [batch x inputs]
  IF @wants_input_grad = 1
  BEGIN
    INSERT INTO @results
    SELECT N'input_grad', i, j, value FROM (
      SELECT each_row.n AS i, each_column.n AS j, 0e0 AS value
      FROM (SELECT n FROM "dbo".nn_series WHERE n < @batch) AS each_row
      CROSS JOIN (SELECT n FROM "dbo".nn_series WHERE n < @inputs) AS each_column
    ) AS cells
    OPTION (RECOMPILE);
  END;

  -- embedding_grad = scatter_add(output_grad, input)    [tokens x units]
  WITH output_grad AS (SELECT i, j, value FROM @given WHERE name = N'output_grad'),
       input AS (SELECT i, j, value FROM @given WHERE name = N'input')
  INSERT INTO @results
  SELECT N'embedding_grad', i, j, value FROM (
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

CREATE FUNCTION "dbo".nn_loss_cross_entropy(@given "dbo".nn_matrices READONLY, @batch INT, @units INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- max_logit = row_max(output)    [batch x 1]
  DECLARE @max_logit TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @max_logit
  SELECT outputs.i AS i, 0 AS j, MAX(outputs.value) AS value FROM outputs GROUP BY outputs.i
  OPTION (RECOMPILE);

  -- shifted_logits = output - max_logit    [batch x units]
  DECLARE @shifted_logits TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @shifted_logits
  SELECT outputs.i AS i, outputs.j AS j, outputs.value - max_logit.value AS value
  FROM outputs
  JOIN @max_logit AS max_logit ON max_logit.i = outputs.i
  OPTION (RECOMPILE);

  -- exp_logits = exp(shifted_logits)    [batch x units]
  DECLARE @exp_logits TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @exp_logits
  SELECT shifted_logits.i AS i, shifted_logits.j AS j, EXP(CASE WHEN shifted_logits.value < -110 THEN -110 ELSE shifted_logits.value END) AS value
  FROM @shifted_logits AS shifted_logits
  OPTION (RECOMPILE);

  -- sum_exp = row_sum(exp_logits)    [batch x 1]
  DECLARE @sum_exp TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @sum_exp
  SELECT exp_logits.i AS i, 0 AS j, SUM(exp_logits.value) AS value FROM @exp_logits AS exp_logits GROUP BY exp_logits.i
  OPTION (RECOMPILE);

  -- losses = log(sum_exp) - pick(shifted_logits, target)    [batch x 1]
  DECLARE @losses TABLE (i INT, j INT, value FLOAT);
  WITH target AS (SELECT i, j, value FROM @given WHERE name = N'target')
  INSERT INTO @losses
  SELECT sum_exp.i AS i, 0 AS j, LOG(CAST(sum_exp.value AS FLOAT)) - pick.value AS value
  FROM @sum_exp AS sum_exp
  JOIN (
    SELECT shifted_logits.i AS i, 0 AS j, shifted_logits.value AS value
    FROM @shifted_logits AS shifted_logits JOIN target ON target.i = shifted_logits.i AND CAST(target.value AS INT) = shifted_logits.j
  ) AS pick ON pick.i = sum_exp.i
  OPTION (RECOMPILE);

  -- example_weight = 1 / batch    [scalar]
  DECLARE @example_weight TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @example_weight
  SELECT 0 AS i, 0 AS j, 1e0 / CAST(@batch AS FLOAT) AS value
  OPTION (RECOMPILE);

  -- example_weight_negated = -example_weight    [scalar]
  DECLARE @example_weight_negated TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @example_weight_negated
  SELECT 0 AS i, 0 AS j, -example_weight.value AS value
  FROM @example_weight AS example_weight
  OPTION (RECOMPILE);

  -- column_ids = (0, 1, 2, ...)    [1 x units]
  DECLARE @column_ids TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @column_ids
  SELECT 0 AS i, n AS j, CAST(n AS FLOAT) AS value FROM "dbo".nn_series WHERE n < @units
  OPTION (RECOMPILE);

  -- sum_exp_grad = example_weight / sum_exp    [batch x 1]
  DECLARE @sum_exp_grad TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @sum_exp_grad
  SELECT sum_exp.i AS i, 0 AS j, example_weight.value / sum_exp.value AS value
  FROM @sum_exp AS sum_exp
  CROSS JOIN @example_weight AS example_weight
  OPTION (RECOMPILE);

  -- loss = row_sum(losses^T) * example_weight    [scalar]
  INSERT INTO @results
  SELECT N'loss', i, j, value FROM (
    SELECT 0 AS i, 0 AS j, row_sum.value * example_weight.value AS value
    FROM (
      SELECT losses.j AS i, 0 AS j, SUM(losses.value) AS value FROM @losses AS losses GROUP BY losses.j
    ) AS row_sum
    CROSS JOIN @example_weight AS example_weight
  ) AS cells
  OPTION (RECOMPILE);

  -- output_grad = example_weight_negated * (column_ids = target) + sum_exp_grad * exp_logits    [batch x units]
  WITH target AS (SELECT i, j, value FROM @given WHERE name = N'target')
  INSERT INTO @results
  SELECT N'output_grad', i, j, value FROM (
    SELECT exp_logits.i AS i, exp_logits.j AS j, example_weight_negated.value * CASE WHEN column_ids.value = target.value THEN 1e0 ELSE 0e0 END + sum_exp_grad.value * exp_logits.value AS value
    FROM @exp_logits AS exp_logits
    JOIN @column_ids AS column_ids ON column_ids.j = exp_logits.j
    JOIN target ON target.i = exp_logits.i
    JOIN @sum_exp_grad AS sum_exp_grad ON sum_exp_grad.i = exp_logits.i
    CROSS JOIN @example_weight_negated AS example_weight_negated
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_loss_explain_cross_entropy(@given "dbo".nn_matrices READONLY, @batch INT, @units INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- max_logit = row_max(output)    [batch x 1]
  DECLARE @max_logit TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @max_logit
  SELECT outputs.i AS i, 0 AS j, MAX(outputs.value) AS value FROM outputs GROUP BY outputs.i
  OPTION (RECOMPILE);

  -- shifted_logits = output - max_logit    [batch x units]
  DECLARE @shifted_logits TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @shifted_logits
  SELECT outputs.i AS i, outputs.j AS j, outputs.value - max_logit.value AS value
  FROM outputs
  JOIN @max_logit AS max_logit ON max_logit.i = outputs.i
  OPTION (RECOMPILE);

  -- exp_logits = exp(shifted_logits)    [batch x units]
  DECLARE @exp_logits TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @exp_logits
  SELECT shifted_logits.i AS i, shifted_logits.j AS j, EXP(CASE WHEN shifted_logits.value < -110 THEN -110 ELSE shifted_logits.value END) AS value
  FROM @shifted_logits AS shifted_logits
  OPTION (RECOMPILE);

  -- sum_exp = row_sum(exp_logits)    [batch x 1]
  DECLARE @sum_exp TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @sum_exp
  SELECT exp_logits.i AS i, 0 AS j, SUM(exp_logits.value) AS value FROM @exp_logits AS exp_logits GROUP BY exp_logits.i
  OPTION (RECOMPILE);

  -- losses = -(log(sum_exp) - pick(shifted_logits, target))    [batch x 1]
  DECLARE @losses TABLE (i INT, j INT, value FLOAT);
  WITH target AS (SELECT i, j, value FROM @given WHERE name = N'target')
  INSERT INTO @losses
  SELECT sum_exp.i AS i, 0 AS j, -(LOG(CAST(sum_exp.value AS FLOAT)) - pick.value) AS value
  FROM @sum_exp AS sum_exp
  JOIN (
    SELECT shifted_logits.i AS i, 0 AS j, shifted_logits.value AS value
    FROM @shifted_logits AS shifted_logits JOIN target ON target.i = shifted_logits.i AND CAST(target.value AS INT) = shifted_logits.j
  ) AS pick ON pick.i = sum_exp.i
  OPTION (RECOMPILE);

  -- example_weight = 1 / batch    [scalar]
  DECLARE @example_weight TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @example_weight
  SELECT 0 AS i, 0 AS j, 1e0 / CAST(@batch AS FLOAT) AS value
  OPTION (RECOMPILE);

  -- example_weight_negated = -example_weight    [scalar]
  DECLARE @example_weight_negated TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @example_weight_negated
  SELECT 0 AS i, 0 AS j, -example_weight.value AS value
  FROM @example_weight AS example_weight
  OPTION (RECOMPILE);

  -- example_weight_negated2 = -example_weight_negated    [scalar]
  DECLARE @example_weight_negated2 TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @example_weight_negated2
  SELECT 0 AS i, 0 AS j, -example_weight_negated.value AS value
  FROM @example_weight_negated AS example_weight_negated
  OPTION (RECOMPILE);

  -- column_ids = (0, 1, 2, ...)    [1 x units]
  DECLARE @column_ids TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @column_ids
  SELECT 0 AS i, n AS j, CAST(n AS FLOAT) AS value FROM "dbo".nn_series WHERE n < @units
  OPTION (RECOMPILE);

  -- sum_exp_grad = example_weight_negated / sum_exp    [batch x 1]
  DECLARE @sum_exp_grad TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @sum_exp_grad
  SELECT sum_exp.i AS i, 0 AS j, example_weight_negated.value / sum_exp.value AS value
  FROM @sum_exp AS sum_exp
  CROSS JOIN @example_weight_negated AS example_weight_negated
  OPTION (RECOMPILE);

  -- loss = row_sum(losses^T) * example_weight    [scalar]
  INSERT INTO @results
  SELECT N'loss', i, j, value FROM (
    SELECT 0 AS i, 0 AS j, row_sum.value * example_weight.value AS value
    FROM (
      SELECT losses.j AS i, 0 AS j, SUM(losses.value) AS value FROM @losses AS losses GROUP BY losses.j
    ) AS row_sum
    CROSS JOIN @example_weight AS example_weight
  ) AS cells
  OPTION (RECOMPILE);

  -- output_grad = example_weight_negated2 * (column_ids = target) + sum_exp_grad * exp_logits    [batch x units]
  WITH target AS (SELECT i, j, value FROM @given WHERE name = N'target')
  INSERT INTO @results
  SELECT N'output_grad', i, j, value FROM (
    SELECT exp_logits.i AS i, exp_logits.j AS j, example_weight_negated2.value * CASE WHEN column_ids.value = target.value THEN 1e0 ELSE 0e0 END + sum_exp_grad.value * exp_logits.value AS value
    FROM @exp_logits AS exp_logits
    JOIN @column_ids AS column_ids ON column_ids.j = exp_logits.j
    JOIN target ON target.i = exp_logits.i
    JOIN @sum_exp_grad AS sum_exp_grad ON sum_exp_grad.i = exp_logits.i
    CROSS JOIN @example_weight_negated2 AS example_weight_negated2
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_loss_padded_cross_entropy(@given "dbo".nn_matrices READONLY, @batch INT, @units INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- max_logit = row_max(output)    [batch x 1]
  DECLARE @max_logit TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @max_logit
  SELECT outputs.i AS i, 0 AS j, MAX(outputs.value) AS value FROM outputs GROUP BY outputs.i
  OPTION (RECOMPILE);

  -- shifted_logits = output - max_logit    [batch x units]
  DECLARE @shifted_logits TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @shifted_logits
  SELECT outputs.i AS i, outputs.j AS j, outputs.value - max_logit.value AS value
  FROM outputs
  JOIN @max_logit AS max_logit ON max_logit.i = outputs.i
  OPTION (RECOMPILE);

  -- exp_logits = exp(shifted_logits)    [batch x units]
  DECLARE @exp_logits TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @exp_logits
  SELECT shifted_logits.i AS i, shifted_logits.j AS j, EXP(CASE WHEN shifted_logits.value < -110 THEN -110 ELSE shifted_logits.value END) AS value
  FROM @shifted_logits AS shifted_logits
  OPTION (RECOMPILE);

  -- sum_exp = row_sum(exp_logits)    [batch x 1]
  DECLARE @sum_exp TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @sum_exp
  SELECT exp_logits.i AS i, 0 AS j, SUM(exp_logits.value) AS value FROM @exp_logits AS exp_logits GROUP BY exp_logits.i
  OPTION (RECOMPILE);

  -- class_id = relu(target)    [batch x 1]
  DECLARE @class_id TABLE (i INT, j INT, value FLOAT);
  WITH target AS (SELECT i, j, value FROM @given WHERE name = N'target')
  INSERT INTO @class_id
  SELECT target.i AS i, 0 AS j, CASE WHEN target.value > 0 THEN target.value ELSE 0 END AS value
  FROM target
  OPTION (RECOMPILE);

  -- not_padding = (target > -1)    [batch x 1]
  DECLARE @not_padding TABLE (i INT, j INT, value FLOAT);
  WITH target AS (SELECT i, j, value FROM @given WHERE name = N'target')
  INSERT INTO @not_padding
  SELECT target.i AS i, 0 AS j, CASE WHEN target.value > (-1e0) THEN 1e0 ELSE 0e0 END AS value
  FROM target
  OPTION (RECOMPILE);

  -- losses = (log(sum_exp) - pick(shifted_logits, class_id)) * not_padding    [batch x 1]
  DECLARE @losses TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @losses
  SELECT sum_exp.i AS i, 0 AS j, (LOG(CAST(sum_exp.value AS FLOAT)) - pick.value) * not_padding.value AS value
  FROM @sum_exp AS sum_exp
  JOIN (
    SELECT shifted_logits.i AS i, 0 AS j, shifted_logits.value AS value
    FROM @shifted_logits AS shifted_logits JOIN @class_id AS class_id ON class_id.i = shifted_logits.i AND CAST(class_id.value AS INT) = shifted_logits.j
  ) AS pick ON pick.i = sum_exp.i
  JOIN @not_padding AS not_padding ON not_padding.i = sum_exp.i
  OPTION (RECOMPILE);

  -- example_weight = 1 / row_sum(not_padding^T)    [scalar]
  DECLARE @example_weight TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @example_weight
  SELECT 0 AS i, 0 AS j, 1e0 / row_sum.value AS value
  FROM (
    SELECT not_padding.j AS i, 0 AS j, SUM(not_padding.value) AS value FROM @not_padding AS not_padding GROUP BY not_padding.j
  ) AS row_sum
  OPTION (RECOMPILE);

  -- example_weight_scaled = example_weight * not_padding    [batch x 1]
  DECLARE @example_weight_scaled TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @example_weight_scaled
  SELECT not_padding.i AS i, 0 AS j, example_weight.value * not_padding.value AS value
  FROM @not_padding AS not_padding
  CROSS JOIN @example_weight AS example_weight
  OPTION (RECOMPILE);

  -- example_weight_negated = -example_weight_scaled    [batch x 1]
  DECLARE @example_weight_negated TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @example_weight_negated
  SELECT example_weight_scaled.i AS i, 0 AS j, -example_weight_scaled.value AS value
  FROM @example_weight_scaled AS example_weight_scaled
  OPTION (RECOMPILE);

  -- column_ids = (0, 1, 2, ...)    [1 x units]
  DECLARE @column_ids TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @column_ids
  SELECT 0 AS i, n AS j, CAST(n AS FLOAT) AS value FROM "dbo".nn_series WHERE n < @units
  OPTION (RECOMPILE);

  -- sum_exp_grad = example_weight_scaled / sum_exp    [batch x 1]
  DECLARE @sum_exp_grad TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @sum_exp_grad
  SELECT example_weight_scaled.i AS i, 0 AS j, example_weight_scaled.value / sum_exp.value AS value
  FROM @example_weight_scaled AS example_weight_scaled
  JOIN @sum_exp AS sum_exp ON sum_exp.i = example_weight_scaled.i
  OPTION (RECOMPILE);

  -- loss = row_sum(losses^T) * example_weight    [scalar]
  INSERT INTO @results
  SELECT N'loss', i, j, value FROM (
    SELECT 0 AS i, 0 AS j, row_sum.value * example_weight.value AS value
    FROM (
      SELECT losses.j AS i, 0 AS j, SUM(losses.value) AS value FROM @losses AS losses GROUP BY losses.j
    ) AS row_sum
    CROSS JOIN @example_weight AS example_weight
  ) AS cells
  OPTION (RECOMPILE);

  -- output_grad = example_weight_negated * (column_ids = class_id) + sum_exp_grad * exp_logits    [batch x units]
  INSERT INTO @results
  SELECT N'output_grad', i, j, value FROM (
    SELECT exp_logits.i AS i, exp_logits.j AS j, example_weight_negated.value * CASE WHEN column_ids.value = class_id.value THEN 1e0 ELSE 0e0 END + sum_exp_grad.value * exp_logits.value AS value
    FROM @exp_logits AS exp_logits
    JOIN @example_weight_negated AS example_weight_negated ON example_weight_negated.i = exp_logits.i
    JOIN @column_ids AS column_ids ON column_ids.j = exp_logits.j
    JOIN @class_id AS class_id ON class_id.i = exp_logits.i
    JOIN @sum_exp_grad AS sum_exp_grad ON sum_exp_grad.i = exp_logits.i
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_loss_explain_padded_cross_entropy(@given "dbo".nn_matrices READONLY, @batch INT, @units INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- max_logit = row_max(output)    [batch x 1]
  DECLARE @max_logit TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @max_logit
  SELECT outputs.i AS i, 0 AS j, MAX(outputs.value) AS value FROM outputs GROUP BY outputs.i
  OPTION (RECOMPILE);

  -- shifted_logits = output - max_logit    [batch x units]
  DECLARE @shifted_logits TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @shifted_logits
  SELECT outputs.i AS i, outputs.j AS j, outputs.value - max_logit.value AS value
  FROM outputs
  JOIN @max_logit AS max_logit ON max_logit.i = outputs.i
  OPTION (RECOMPILE);

  -- exp_logits = exp(shifted_logits)    [batch x units]
  DECLARE @exp_logits TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @exp_logits
  SELECT shifted_logits.i AS i, shifted_logits.j AS j, EXP(CASE WHEN shifted_logits.value < -110 THEN -110 ELSE shifted_logits.value END) AS value
  FROM @shifted_logits AS shifted_logits
  OPTION (RECOMPILE);

  -- sum_exp = row_sum(exp_logits)    [batch x 1]
  DECLARE @sum_exp TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @sum_exp
  SELECT exp_logits.i AS i, 0 AS j, SUM(exp_logits.value) AS value FROM @exp_logits AS exp_logits GROUP BY exp_logits.i
  OPTION (RECOMPILE);

  -- losses = -(log(sum_exp) - pick(shifted_logits, target))    [batch x 1]
  DECLARE @losses TABLE (i INT, j INT, value FLOAT);
  WITH target AS (SELECT i, j, value FROM @given WHERE name = N'target')
  INSERT INTO @losses
  SELECT sum_exp.i AS i, 0 AS j, -(LOG(CAST(sum_exp.value AS FLOAT)) - pick.value) AS value
  FROM @sum_exp AS sum_exp
  JOIN (
    SELECT shifted_logits.i AS i, 0 AS j, shifted_logits.value AS value
    FROM @shifted_logits AS shifted_logits JOIN target ON target.i = shifted_logits.i AND CAST(target.value AS INT) = shifted_logits.j
  ) AS pick ON pick.i = sum_exp.i
  OPTION (RECOMPILE);

  -- not_padding = (target > -1)    [batch x 1]
  DECLARE @not_padding TABLE (i INT, j INT, value FLOAT);
  WITH target AS (SELECT i, j, value FROM @given WHERE name = N'target')
  INSERT INTO @not_padding
  SELECT target.i AS i, 0 AS j, CASE WHEN target.value > (-1e0) THEN 1e0 ELSE 0e0 END AS value
  FROM target
  OPTION (RECOMPILE);

  -- example_weight = 1 / row_sum(not_padding^T)    [scalar]
  DECLARE @example_weight TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @example_weight
  SELECT 0 AS i, 0 AS j, 1e0 / row_sum.value AS value
  FROM (
    SELECT not_padding.j AS i, 0 AS j, SUM(not_padding.value) AS value FROM @not_padding AS not_padding GROUP BY not_padding.j
  ) AS row_sum
  OPTION (RECOMPILE);

  -- example_weight_negated = -example_weight    [scalar]
  DECLARE @example_weight_negated TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @example_weight_negated
  SELECT 0 AS i, 0 AS j, -example_weight.value AS value
  FROM @example_weight AS example_weight
  OPTION (RECOMPILE);

  -- example_weight_negated2 = -example_weight_negated    [scalar]
  DECLARE @example_weight_negated2 TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @example_weight_negated2
  SELECT 0 AS i, 0 AS j, -example_weight_negated.value AS value
  FROM @example_weight_negated AS example_weight_negated
  OPTION (RECOMPILE);

  -- column_ids = (0, 1, 2, ...)    [1 x units]
  DECLARE @column_ids TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @column_ids
  SELECT 0 AS i, n AS j, CAST(n AS FLOAT) AS value FROM "dbo".nn_series WHERE n < @units
  OPTION (RECOMPILE);

  -- sum_exp_grad = example_weight_negated / sum_exp    [batch x 1]
  DECLARE @sum_exp_grad TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @sum_exp_grad
  SELECT sum_exp.i AS i, 0 AS j, example_weight_negated.value / sum_exp.value AS value
  FROM @sum_exp AS sum_exp
  CROSS JOIN @example_weight_negated AS example_weight_negated
  OPTION (RECOMPILE);

  -- loss = row_sum(losses^T) * example_weight    [scalar]
  INSERT INTO @results
  SELECT N'loss', i, j, value FROM (
    SELECT 0 AS i, 0 AS j, row_sum.value * example_weight.value AS value
    FROM (
      SELECT losses.j AS i, 0 AS j, SUM(losses.value) AS value FROM @losses AS losses GROUP BY losses.j
    ) AS row_sum
    CROSS JOIN @example_weight AS example_weight
  ) AS cells
  OPTION (RECOMPILE);

  -- output_grad = example_weight_negated2 * (column_ids = target) + sum_exp_grad * exp_logits    [batch x units]
  WITH target AS (SELECT i, j, value FROM @given WHERE name = N'target')
  INSERT INTO @results
  SELECT N'output_grad', i, j, value FROM (
    SELECT exp_logits.i AS i, exp_logits.j AS j, example_weight_negated2.value * CASE WHEN column_ids.value = target.value THEN 1e0 ELSE 0e0 END + sum_exp_grad.value * exp_logits.value AS value
    FROM @exp_logits AS exp_logits
    JOIN @column_ids AS column_ids ON column_ids.j = exp_logits.j
    JOIN target ON target.i = exp_logits.i
    JOIN @sum_exp_grad AS sum_exp_grad ON sum_exp_grad.i = exp_logits.i
    CROSS JOIN @example_weight_negated2 AS example_weight_negated2
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_loss_squared_error(@given "dbo".nn_matrices READONLY, @batch INT, @units INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- residual = output - target    [batch x units]
  DECLARE @residual TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output'),
       target AS (SELECT i, j, value FROM @given WHERE name = N'target')
  INSERT INTO @residual
  SELECT outputs.i AS i, outputs.j AS j, outputs.value - target.value AS value
  FROM outputs
  JOIN target ON target.i = outputs.i
  OPTION (RECOMPILE);

  -- squared_error = residual * residual    [batch x units]
  DECLARE @squared_error TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @squared_error
  SELECT residual.i AS i, residual.j AS j, residual.value * residual.value AS value
  FROM @residual AS residual
  OPTION (RECOMPILE);

  -- losses = row_sum(squared_error)    [batch x 1]
  DECLARE @losses TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @losses
  SELECT squared_error.i AS i, 0 AS j, SUM(squared_error.value) AS value FROM @squared_error AS squared_error GROUP BY squared_error.i
  OPTION (RECOMPILE);

  -- example_weight = 1 / batch    [scalar]
  DECLARE @example_weight TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @example_weight
  SELECT 0 AS i, 0 AS j, 1e0 / CAST(@batch AS FLOAT) AS value
  OPTION (RECOMPILE);

  -- loss = row_sum(losses^T) * example_weight    [scalar]
  INSERT INTO @results
  SELECT N'loss', i, j, value FROM (
    SELECT 0 AS i, 0 AS j, row_sum.value * example_weight.value AS value
    FROM (
      SELECT losses.j AS i, 0 AS j, SUM(losses.value) AS value FROM @losses AS losses GROUP BY losses.j
    ) AS row_sum
    CROSS JOIN @example_weight AS example_weight
  ) AS cells
  OPTION (RECOMPILE);

  -- output_grad = 2 * (example_weight * residual)    [batch x units]
  INSERT INTO @results
  SELECT N'output_grad', i, j, value FROM (
    SELECT residual.i AS i, residual.j AS j, 2e0 * (example_weight.value * residual.value) AS value
    FROM @residual AS residual
    CROSS JOIN @example_weight AS example_weight
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_loss_explain_squared_error(@given "dbo".nn_matrices READONLY, @batch INT, @units INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- losses = row_sum(output)    [batch x 1]
  DECLARE @losses TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @losses
  SELECT outputs.i AS i, 0 AS j, SUM(outputs.value) AS value FROM outputs GROUP BY outputs.i
  OPTION (RECOMPILE);

  -- example_weight = 1 / batch    [scalar]
  DECLARE @example_weight TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @example_weight
  SELECT 0 AS i, 0 AS j, 1e0 / CAST(@batch AS FLOAT) AS value
  OPTION (RECOMPILE);

  -- loss = row_sum(losses^T) * example_weight    [scalar]
  INSERT INTO @results
  SELECT N'loss', i, j, value FROM (
    SELECT 0 AS i, 0 AS j, row_sum.value * example_weight.value AS value
    FROM (
      SELECT losses.j AS i, 0 AS j, SUM(losses.value) AS value FROM @losses AS losses GROUP BY losses.j
    ) AS row_sum
    CROSS JOIN @example_weight AS example_weight
  ) AS cells
  OPTION (RECOMPILE);

  -- output_grad = example_weight    [batch x units]
  INSERT INTO @results
  SELECT N'output_grad', i, j, value FROM (
    SELECT each_row.n AS i, each_column.n AS j, example_weight.value AS value
    FROM @example_weight AS example_weight
    CROSS JOIN (SELECT n FROM "dbo".nn_series WHERE n < @batch) AS each_row
    CROSS JOIN (SELECT n FROM "dbo".nn_series WHERE n < @units) AS each_column
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_losses_cross_entropy(@given "dbo".nn_matrices READONLY, @batch INT, @units INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- max_logit = row_max(output)    [batch x 1]
  DECLARE @max_logit TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @max_logit
  SELECT outputs.i AS i, 0 AS j, MAX(outputs.value) AS value FROM outputs GROUP BY outputs.i
  OPTION (RECOMPILE);

  -- shifted_logits = output - max_logit    [batch x units]
  DECLARE @shifted_logits TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @shifted_logits
  SELECT outputs.i AS i, outputs.j AS j, outputs.value - max_logit.value AS value
  FROM outputs
  JOIN @max_logit AS max_logit ON max_logit.i = outputs.i
  OPTION (RECOMPILE);

  -- exp_logits = exp(shifted_logits)    [batch x units]
  DECLARE @exp_logits TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @exp_logits
  SELECT shifted_logits.i AS i, shifted_logits.j AS j, EXP(CASE WHEN shifted_logits.value < -110 THEN -110 ELSE shifted_logits.value END) AS value
  FROM @shifted_logits AS shifted_logits
  OPTION (RECOMPILE);

  -- losses = log(row_sum(exp_logits)) - pick(shifted_logits, target)    [batch x 1]
  WITH target AS (SELECT i, j, value FROM @given WHERE name = N'target')
  INSERT INTO @results
  SELECT N'losses', i, j, value FROM (
    SELECT row_sum.i AS i, 0 AS j, LOG(CAST(row_sum.value AS FLOAT)) - pick.value AS value
    FROM (
      SELECT exp_logits.i AS i, 0 AS j, SUM(exp_logits.value) AS value FROM @exp_logits AS exp_logits GROUP BY exp_logits.i
    ) AS row_sum
    JOIN (
      SELECT shifted_logits.i AS i, 0 AS j, shifted_logits.value AS value
      FROM @shifted_logits AS shifted_logits JOIN target ON target.i = shifted_logits.i AND CAST(target.value AS INT) = shifted_logits.j
    ) AS pick ON pick.i = row_sum.i
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_prediction_cross_entropy(@given "dbo".nn_matrices READONLY, @batch INT, @units INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- max_logit = row_max(output)    [batch x 1]
  DECLARE @max_logit TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @max_logit
  SELECT outputs.i AS i, 0 AS j, MAX(outputs.value) AS value FROM outputs GROUP BY outputs.i
  OPTION (RECOMPILE);

  -- shifted_logits = output - max_logit    [batch x units]
  DECLARE @shifted_logits TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @shifted_logits
  SELECT outputs.i AS i, outputs.j AS j, outputs.value - max_logit.value AS value
  FROM outputs
  JOIN @max_logit AS max_logit ON max_logit.i = outputs.i
  OPTION (RECOMPILE);

  -- exp_logits = exp(shifted_logits)    [batch x units]
  DECLARE @exp_logits TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @exp_logits
  SELECT shifted_logits.i AS i, shifted_logits.j AS j, EXP(CASE WHEN shifted_logits.value < -110 THEN -110 ELSE shifted_logits.value END) AS value
  FROM @shifted_logits AS shifted_logits
  OPTION (RECOMPILE);

  -- sum_exp = row_sum(exp_logits)    [batch x 1]
  DECLARE @sum_exp TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @sum_exp
  SELECT exp_logits.i AS i, 0 AS j, SUM(exp_logits.value) AS value FROM @exp_logits AS exp_logits GROUP BY exp_logits.i
  OPTION (RECOMPILE);

  -- prediction = exp_logits / sum_exp    [batch x units]
  INSERT INTO @results
  SELECT N'prediction', i, j, value FROM (
    SELECT exp_logits.i AS i, exp_logits.j AS j, exp_logits.value / sum_exp.value AS value
    FROM @exp_logits AS exp_logits
    JOIN @sum_exp AS sum_exp ON sum_exp.i = exp_logits.i
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_losses_padded_cross_entropy(@given "dbo".nn_matrices READONLY, @batch INT, @units INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- max_logit = row_max(output)    [batch x 1]
  DECLARE @max_logit TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @max_logit
  SELECT outputs.i AS i, 0 AS j, MAX(outputs.value) AS value FROM outputs GROUP BY outputs.i
  OPTION (RECOMPILE);

  -- shifted_logits = output - max_logit    [batch x units]
  DECLARE @shifted_logits TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @shifted_logits
  SELECT outputs.i AS i, outputs.j AS j, outputs.value - max_logit.value AS value
  FROM outputs
  JOIN @max_logit AS max_logit ON max_logit.i = outputs.i
  OPTION (RECOMPILE);

  -- exp_logits = exp(shifted_logits)    [batch x units]
  DECLARE @exp_logits TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @exp_logits
  SELECT shifted_logits.i AS i, shifted_logits.j AS j, EXP(CASE WHEN shifted_logits.value < -110 THEN -110 ELSE shifted_logits.value END) AS value
  FROM @shifted_logits AS shifted_logits
  OPTION (RECOMPILE);

  -- class_id = relu(target)    [batch x 1]
  DECLARE @class_id TABLE (i INT, j INT, value FLOAT);
  WITH target AS (SELECT i, j, value FROM @given WHERE name = N'target')
  INSERT INTO @class_id
  SELECT target.i AS i, 0 AS j, CASE WHEN target.value > 0 THEN target.value ELSE 0 END AS value
  FROM target
  OPTION (RECOMPILE);

  -- losses = (log(row_sum(exp_logits)) - pick(shifted_logits, class_id)) * (target > -1)    [batch x 1]
  WITH target AS (SELECT i, j, value FROM @given WHERE name = N'target')
  INSERT INTO @results
  SELECT N'losses', i, j, value FROM (
    SELECT row_sum.i AS i, 0 AS j, (LOG(CAST(row_sum.value AS FLOAT)) - pick.value) * CASE WHEN target.value > (-1e0) THEN 1e0 ELSE 0e0 END AS value
    FROM (
      SELECT exp_logits.i AS i, 0 AS j, SUM(exp_logits.value) AS value FROM @exp_logits AS exp_logits GROUP BY exp_logits.i
    ) AS row_sum
    JOIN (
      SELECT shifted_logits.i AS i, 0 AS j, shifted_logits.value AS value
      FROM @shifted_logits AS shifted_logits JOIN @class_id AS class_id ON class_id.i = shifted_logits.i AND CAST(class_id.value AS INT) = shifted_logits.j
    ) AS pick ON pick.i = row_sum.i
    JOIN target ON target.i = row_sum.i
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_prediction_padded_cross_entropy(@given "dbo".nn_matrices READONLY, @batch INT, @units INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- max_logit = row_max(output)    [batch x 1]
  DECLARE @max_logit TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @max_logit
  SELECT outputs.i AS i, 0 AS j, MAX(outputs.value) AS value FROM outputs GROUP BY outputs.i
  OPTION (RECOMPILE);

  -- shifted_logits = output - max_logit    [batch x units]
  DECLARE @shifted_logits TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @shifted_logits
  SELECT outputs.i AS i, outputs.j AS j, outputs.value - max_logit.value AS value
  FROM outputs
  JOIN @max_logit AS max_logit ON max_logit.i = outputs.i
  OPTION (RECOMPILE);

  -- exp_logits = exp(shifted_logits)    [batch x units]
  DECLARE @exp_logits TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @exp_logits
  SELECT shifted_logits.i AS i, shifted_logits.j AS j, EXP(CASE WHEN shifted_logits.value < -110 THEN -110 ELSE shifted_logits.value END) AS value
  FROM @shifted_logits AS shifted_logits
  OPTION (RECOMPILE);

  -- sum_exp = row_sum(exp_logits)    [batch x 1]
  DECLARE @sum_exp TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @sum_exp
  SELECT exp_logits.i AS i, 0 AS j, SUM(exp_logits.value) AS value FROM @exp_logits AS exp_logits GROUP BY exp_logits.i
  OPTION (RECOMPILE);

  -- prediction = exp_logits / sum_exp    [batch x units]
  INSERT INTO @results
  SELECT N'prediction', i, j, value FROM (
    SELECT exp_logits.i AS i, exp_logits.j AS j, exp_logits.value / sum_exp.value AS value
    FROM @exp_logits AS exp_logits
    JOIN @sum_exp AS sum_exp ON sum_exp.i = exp_logits.i
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_losses_squared_error(@given "dbo".nn_matrices READONLY, @batch INT, @units INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- residual = output - target    [batch x units]
  DECLARE @residual TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output'),
       target AS (SELECT i, j, value FROM @given WHERE name = N'target')
  INSERT INTO @residual
  SELECT outputs.i AS i, outputs.j AS j, outputs.value - target.value AS value
  FROM outputs
  JOIN target ON target.i = outputs.i
  OPTION (RECOMPILE);

  -- squared_error = residual * residual    [batch x units]
  DECLARE @squared_error TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @squared_error
  SELECT residual.i AS i, residual.j AS j, residual.value * residual.value AS value
  FROM @residual AS residual
  OPTION (RECOMPILE);

  -- losses = row_sum(squared_error)    [batch x 1]
  INSERT INTO @results
  SELECT N'losses', i, j, value FROM (
    SELECT squared_error.i AS i, 0 AS j, SUM(squared_error.value) AS value FROM @squared_error AS squared_error GROUP BY squared_error.i
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_prediction_squared_error(@given "dbo".nn_matrices READONLY, @batch INT, @units INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- prediction = output    [batch x units]
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @results
  SELECT N'prediction', i, j, value FROM (
    SELECT outputs.i AS i, outputs.j AS j, outputs.value AS value
    FROM outputs
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_path(@given "dbo".nn_matrices READONLY, @points INT, @inputs INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- column_ids = (0, 1, 2, ...)    [1 x points]
  DECLARE @column_ids TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @column_ids
  SELECT 0 AS i, n AS j, CAST(n AS FLOAT) AS value FROM "dbo".nn_series WHERE n < @points
  OPTION (RECOMPILE);

  -- fraction = (column_ids^T + 0.5) / points    [points x 1]
  DECLARE @fraction TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @fraction
  SELECT column_ids.j AS i, 0 AS j, (column_ids.value + 0.5e0) / CAST(@points AS FLOAT) AS value
  FROM @column_ids AS column_ids
  OPTION (RECOMPILE);

  -- difference = input - typical    [1 x inputs]
  DECLARE @difference TABLE (i INT, j INT, value FLOAT);
  WITH input AS (SELECT i, j, value FROM @given WHERE name = N'input'),
       typical AS (SELECT i, j, value FROM @given WHERE name = N'typical')
  INSERT INTO @difference
  SELECT 0 AS i, input.j AS j, input.value - typical.value AS value
  FROM input
  JOIN typical ON typical.j = input.j
  OPTION (RECOMPILE);

  -- path = typical + fraction * difference    [points x inputs]
  WITH typical AS (SELECT i, j, value FROM @given WHERE name = N'typical')
  INSERT INTO @results
  SELECT N'path', i, j, value FROM (
    SELECT fraction.i AS i, typical.j AS j, typical.value + fraction.value * difference.value AS value
    FROM typical
    CROSS JOIN @fraction AS fraction
    JOIN @difference AS difference ON difference.j = typical.j
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_shares(@given "dbo".nn_matrices READONLY, @points INT, @inputs INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- input_grad_row_sum = row_sum(input_grad^T)    [inputs x 1]
  DECLARE @input_grad_row_sum TABLE (i INT, j INT, value FLOAT);
  WITH input_grad AS (SELECT i, j, value FROM @given WHERE name = N'input_grad')
  INSERT INTO @input_grad_row_sum
  SELECT input_grad.j AS i, 0 AS j, SUM(input_grad.value) AS value FROM input_grad GROUP BY input_grad.j
  OPTION (RECOMPILE);

  -- shares = input_grad_row_sum^T * (input - typical)    [1 x inputs]
  WITH input AS (SELECT i, j, value FROM @given WHERE name = N'input'),
       typical AS (SELECT i, j, value FROM @given WHERE name = N'typical')
  INSERT INTO @results
  SELECT N'shares', i, j, value FROM (
    SELECT 0 AS i, input_grad_row_sum.i AS j, input_grad_row_sum.value * (input.value - typical.value) AS value
    FROM @input_grad_row_sum AS input_grad_row_sum
    JOIN input ON input.j = input_grad_row_sum.i
    JOIN typical ON typical.j = input_grad_row_sum.i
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

-- Each layer's output, and what it saves for the backward pass, given the matrix `input`.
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
    -- A function cannot undo the caller's SET ROWCOUNT, which stops that insert early.
    IF @in_training = 0 AND (SELECT COUNT(*) FROM @given WHERE name <> 'input')
       < (SELECT SUM(height * width) FROM "dbo".nn_version_parameter WHERE version = @version AND layer = @layer)
      SET @layer = "dbo".nn_fail(N'some of the model''s weights could not be read. If SET ROWCOUNT is on, turn it off and use TOP');
    IF @kind = N'dense_relu'
      INSERT INTO @saved SELECT @layer, name, i, j, value FROM "dbo".nn_forward_dense_relu(@given, @batch, @inputs, @units, @tokens);
    IF @kind = N'dense_tanh'
      INSERT INTO @saved SELECT @layer, name, i, j, value FROM "dbo".nn_forward_dense_tanh(@given, @batch, @inputs, @units, @tokens);
    IF @kind = N'dense_sigmoid'
      INSERT INTO @saved SELECT @layer, name, i, j, value FROM "dbo".nn_forward_dense_sigmoid(@given, @batch, @inputs, @units, @tokens);
    IF @kind = N'dense'
      INSERT INTO @saved SELECT @layer, name, i, j, value FROM "dbo".nn_forward_dense(@given, @batch, @inputs, @units, @tokens);
    IF @kind = N'embedding'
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
  DECLARE @kind VARCHAR(40) = (SELECT loss FROM "dbo".nn_version WHERE version = @version);
  SELECT TOP (1) @layer = layer, @units = units FROM "dbo".nn_version_layer WHERE version = @version ORDER BY layer DESC;
  INSERT INTO @given
  SELECT name, i, j, value FROM "dbo".nn_forward(@version, @in_training, @examples) WHERE layer = @layer AND name = 'output'
  UNION ALL
  SELECT name, i, j, value FROM @examples WHERE name = 'target';
  INSERT INTO @answers SELECT name, i, j, value FROM @given WHERE name = 'output';
  IF EXISTS (SELECT 1 FROM @examples WHERE name = 'target')
  BEGIN
    IF @kind = N'cross_entropy'
      INSERT INTO @answers SELECT name, i, j, value FROM "dbo".nn_losses_cross_entropy(@given, @batch, @units);
    IF @kind = N'padded_cross_entropy'
      INSERT INTO @answers SELECT name, i, j, value FROM "dbo".nn_losses_padded_cross_entropy(@given, @batch, @units);
    IF @kind = N'squared_error'
      INSERT INTO @answers SELECT name, i, j, value FROM "dbo".nn_losses_squared_error(@given, @batch, @units);
    RETURN;
  END;
  IF @kind = N'cross_entropy'
    INSERT INTO @answers SELECT name, i, j, value FROM "dbo".nn_prediction_cross_entropy(@given, @batch, @units);
  IF @kind = N'padded_cross_entropy'
    INSERT INTO @answers SELECT name, i, j, value FROM "dbo".nn_prediction_padded_cross_entropy(@given, @batch, @units);
  IF @kind = N'squared_error'
    INSERT INTO @answers SELECT name, i, j, value FROM "dbo".nn_prediction_squared_error(@given, @batch, @units);
  RETURN;
END;
GO

-- Each example's loss, its best output and its score, a block at a time. The score is the log-odds of
-- the positive class, or else the first output.
CREATE FUNCTION "dbo".nn_scores(@version INT, @in_training BIT, @positive INT, @examples "dbo".nn_examples READONLY)
RETURNS @scores TABLE (n INT, target FLOAT, loss FLOAT, best INT, score FLOAT) AS
BEGIN
  DECLARE @block "dbo".nn_matrices;
  DECLARE @low INT = 0;
  WHILE EXISTS (SELECT 1 FROM @examples WHERE n = @low)
  BEGIN
    DELETE FROM @block;
    INSERT INTO @block
    SELECT 'input', n - @low, j, value FROM @examples CROSS APPLY "dbo".nn_cells(input) WHERE n BETWEEN @low AND @low + 255
    UNION ALL
    SELECT 'target', n - @low, 0, target FROM @examples WHERE n BETWEEN @low AND @low + 255;
    INSERT INTO @scores
    SELECT n, target, loss, best, COALESCE(chosen - rival - LOG(others), chosen)
    FROM (
      SELECT i, MAX(CASE name WHEN 'losses' THEN value END) AS loss, MIN(CASE WHEN name = 'output' AND value = top_value THEN j END) AS best,
             MAX(CASE WHEN name = 'output' AND j = COALESCE(@positive, 0) THEN value END) AS chosen, MAX(rival) AS rival,
             SUM(CASE WHEN j <> @positive AND value > rival - 100 THEN EXP(value - rival) END) AS others
      FROM (SELECT name, i, j, value, MAX(value) OVER (PARTITION BY name, i) AS top_value,
                   MAX(CASE WHEN name = 'output' AND j <> @positive THEN value END) OVER (PARTITION BY name, i) AS rival
            FROM "dbo".nn_apply(@version, @in_training, @block)) AS cells
      GROUP BY i
    ) AS answers
    JOIN @examples ON n = @low + i
    OPTION (RECOMPILE);
    SET @low += 256;
  END;
  SET @version = "dbo".nn_outlasted(@version);
  RETURN;
END;
GO

-- Forward and back, given `input`, `target` and a kind of loss. The `loss` and its `input_grad` are under
-- the number after the last layer's. Training does not want the gradient of the first layer's input.
CREATE FUNCTION "dbo".nn_backpropagate(@version INT, @in_training BIT, @kind VARCHAR(40), @examples "dbo".nn_matrices READONLY)
RETURNS @pass TABLE (layer INT, name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  DECLARE @given "dbo".nn_matrices;
  DECLARE @layer INT, @bottom INT, @inputs INT, @units INT, @tokens INT, @wants_input_grad BIT;
  DECLARE @batch INT = (SELECT MAX(i) + 1 FROM @examples);
  SELECT @bottom = MIN(layer), @layer = MAX(layer) FROM "dbo".nn_version_layer WHERE version = @version;
  SELECT @units = units FROM "dbo".nn_version_layer WHERE version = @version AND layer = @layer;

  INSERT INTO @pass SELECT layer, name, i, j, value FROM "dbo".nn_forward(@version, @in_training, @examples);
  INSERT INTO @given
  SELECT name, i, j, value FROM @pass WHERE layer = @layer AND name = 'output'
  UNION ALL
  SELECT name, i, j, value FROM @examples WHERE name = 'target';
  IF @kind = N'cross_entropy'
    INSERT INTO @pass SELECT @layer + 1, name, i, j, value FROM "dbo".nn_loss_cross_entropy(@given, @batch, @units);
  IF @kind = N'explain_cross_entropy'
    INSERT INTO @pass SELECT @layer + 1, name, i, j, value FROM "dbo".nn_loss_explain_cross_entropy(@given, @batch, @units);
  IF @kind = N'padded_cross_entropy'
    INSERT INTO @pass SELECT @layer + 1, name, i, j, value FROM "dbo".nn_loss_padded_cross_entropy(@given, @batch, @units);
  IF @kind = N'explain_padded_cross_entropy'
    INSERT INTO @pass SELECT @layer + 1, name, i, j, value FROM "dbo".nn_loss_explain_padded_cross_entropy(@given, @batch, @units);
  IF @kind = N'squared_error'
    INSERT INTO @pass SELECT @layer + 1, name, i, j, value FROM "dbo".nn_loss_squared_error(@given, @batch, @units);
  IF @kind = N'explain_squared_error'
    INSERT INTO @pass SELECT @layer + 1, name, i, j, value FROM "dbo".nn_loss_explain_squared_error(@given, @batch, @units);
  UPDATE @pass SET name = 'input_grad' WHERE name = 'output_grad';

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
    IF @kind = N'dense_relu'
      INSERT INTO @pass SELECT @layer, name, i, j, value FROM "dbo".nn_backward_dense_relu(@given, @batch, @inputs, @units, @tokens, @wants_input_grad);
    IF @kind = N'dense_tanh'
      INSERT INTO @pass SELECT @layer, name, i, j, value FROM "dbo".nn_backward_dense_tanh(@given, @batch, @inputs, @units, @tokens, @wants_input_grad);
    IF @kind = N'dense_sigmoid'
      INSERT INTO @pass SELECT @layer, name, i, j, value FROM "dbo".nn_backward_dense_sigmoid(@given, @batch, @inputs, @units, @tokens, @wants_input_grad);
    IF @kind = N'dense'
      INSERT INTO @pass SELECT @layer, name, i, j, value FROM "dbo".nn_backward_dense(@given, @batch, @inputs, @units, @tokens, @wants_input_grad);
    IF @kind = N'embedding'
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
  INSERT INTO @tokens SELECT pos, token FROM "dbo".nn_cut(@text, @tokenizer);
  RETURN;
END;
GO

-- The tokens are a JSON array, or what FOR JSON makes of one column. Without a model they are SQL.
CREATE FUNCTION "dbo".nn_detokenize(@model NVARCHAR(MAX), @tokens NVARCHAR(MAX)) RETURNS NVARCHAR(MAX) AS
BEGIN
  DECLARE @version INT;
  IF @model IS NOT NULL SET @version = "dbo".nn_published(@model, 'language');
  RETURN "dbo".nn_text(@tokens, COALESCE((SELECT tokenizer FROM "dbo".nn_version WHERE version = @version), 'sql'));
END;
GO

-- Token 0 is the start of a text, 1 its end, and 2 any token outside the vocabulary.
CREATE FUNCTION "dbo".nn_token_ids(@version INT, @text NVARCHAR(MAX))
RETURNS @ids TABLE (pos INT PRIMARY KEY, token NVARCHAR(MAX) COLLATE Latin1_General_BIN2, id INT) AS
BEGIN
  DECLARE @tokenizer VARCHAR(20) = (SELECT tokenizer FROM "dbo".nn_version WHERE version = @version);
  INSERT INTO @ids
  SELECT pos, token, COALESCE(id, 2)
  FROM "dbo".nn_cut(@text, @tokenizer)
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
  SET @version = "dbo".nn_outlasted(@version);
  RETURN;
END;
GO

-- Each token, and the end, with the array of the ids that come before it.
CREATE FUNCTION "dbo".nn_windows(@version INT, @tokens NVARCHAR(MAX)) RETURNS @windows TABLE (pos INT, id INT, input NVARCHAR(MAX)) AS
BEGIN
  DECLARE @context INT = (SELECT inputs FROM "dbo".nn_version_layer WHERE version = @version AND layer = 0);
  INSERT INTO @windows (pos, id)
  SELECT CAST(name AS INT) + 1, COALESCE(id, 2)
  FROM "dbo".nn_members(@tokens) LEFT JOIN "dbo".nn_version_label ON version = @version AND label + N'.' = content + N'.';
  INSERT INTO @windows (pos, id) SELECT COUNT(*) + 1, 1 FROM @windows;
  -- Each id takes six characters, so a window is a piece of one text.
  DECLARE @ids NVARCHAR(MAX) = REPLICATE(CAST(N'    0,' AS NVARCHAR(MAX)), @context)
    + "dbo".nn_joined((SELECT RIGHT(CONCAT('     ', id, ','), 6) AS c FROM @windows ORDER BY pos FOR XML PATH('')));
  UPDATE @windows SET input = N'[' + SUBSTRING(@ids, 6 * pos - 5, 6 * @context - 1) + N']';
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_score_tokens(@model NVARCHAR(MAX), @tokens NVARCHAR(MAX))
RETURNS @scores TABLE (pos INT, token NVARCHAR(MAX) COLLATE Latin1_General_BIN2, known BIT, log_p FLOAT, expected NVARCHAR(MAX) COLLATE Latin1_General_BIN2) AS
BEGIN
  DECLARE @version INT = "dbo".nn_published(@model, 'language');
  DECLARE @examples "dbo".nn_examples;
  INSERT INTO @examples SELECT pos - 1, input, id FROM "dbo".nn_windows(@version, @tokens);
  INSERT INTO @scores
  SELECT n + 1, COALESCE(t.content, N'</s>'), CASE target WHEN 2 THEN 0 ELSE 1 END, -loss, label
  FROM "dbo".nn_scores(@version, 0, NULL, @examples)
  JOIN "dbo".nn_version_label ON version = @version AND id = best
  LEFT JOIN "dbo".nn_members(@tokens) AS t ON CAST(t.name AS INT) = n;
  SET @version = "dbo".nn_outlasted(@version);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_attention(@model NVARCHAR(MAX), @text NVARCHAR(MAX))
RETURNS @weights TABLE (layer INT, head INT, pos INT, attended_pos INT) AS
BEGIN
  DECLARE @version INT = "dbo".nn_published(@model, 'language');
  SET @version = "dbo".nn_fail(N'only a transformer has attention, and the transformer does not run on SQL Server');
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_score(@model NVARCHAR(MAX), @text NVARCHAR(MAX))
RETURNS @scores TABLE (pos INT, token NVARCHAR(MAX) COLLATE Latin1_General_BIN2, p FLOAT, log_p FLOAT, surprisal FLOAT, known BIT, expected NVARCHAR(MAX) COLLATE Latin1_General_BIN2) AS
BEGIN
  DECLARE @version INT = "dbo".nn_published(@model, 'language');
  DECLARE @tokens NVARCHAR(MAX) = "dbo".nn_tokens(@text, (SELECT tokenizer FROM "dbo".nn_version WHERE version = @version));
  INSERT INTO @scores
  SELECT pos, token, CASE WHEN log_p > -100 THEN EXP(log_p) ELSE 0 END, log_p, -log_p / LOG(CAST(2 AS FLOAT)), known, expected
  FROM "dbo".nn_score_tokens(@model, @tokens);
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
  SET @version = "dbo".nn_outlasted(@version);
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
  SET XACT_ABORT ON;
  SET ROWCOUNT 0;
  SET ANSI_NULL_DFLT_ON ON;
  SET ANSI_PADDING ON;
  SET ANSI_WARNINGS ON;
  SET ARITHABORT ON;
  SET CONCAT_NULL_YIELDS_NULL ON;
  SET NUMERIC_ROUNDABORT OFF;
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
        SELECT TOP (1) id FROM ranked CROSS APPLY "dbo".nn_draw(@seed, CONCAT('sample:', @sample, ':', @pos, ':', id))
        WHERE place <= COALESCE(NULLIF(@top_k, 0), place)
        ORDER BY logit - @temperature * LOG(-LOG(draw)) DESC, id), 1);
      IF @drawn = 1 BREAK;
      INSERT INTO @so_far SELECT @given + @pos, label, id FROM "dbo".nn_version_label WHERE version = @version AND id = @drawn;
      SET @pos += 1;
    END;

    SET @text = "dbo".nn_text("dbo".nn_array((SELECT ',' + "dbo".nn_quoted(token) AS c FROM @so_far ORDER BY pos FOR XML PATH(''))), @tokenizer);
    INSERT INTO @written VALUES (@sample, @text, @pos - 1);
    SET @sample += 1;
  END;
  SET @version = "dbo".nn_outlasted(@version);
  SELECT sample_no, generated, tokens FROM @written ORDER BY sample_no;
END;
GO

CREATE FUNCTION "dbo".nn_number(@text NVARCHAR(MAX)) RETURNS FLOAT AS
BEGIN
  SET @text = LOWER(LTRIM(RTRIM(@text)));
  RETURN CASE WHEN @text IN (N'true', N'yes') THEN 1
              WHEN @text IN (N'false', N'no') THEN 0
              WHEN LEN(@text) < 200 AND @text COLLATE Latin1_General_BIN2 LIKE N'%[0-9]%' AND @text COLLATE Latin1_General_BIN2 NOT LIKE N'%[^0-9.e+-]%' THEN TRY_CAST(@text AS FLOAT) END;
END;
GO

-- Seconds since 1970. A time with no zone is in UTC.
CREATE FUNCTION "dbo".nn_seconds(@moment DATETIMEOFFSET) RETURNS FLOAT AS
BEGIN
  RETURN DATEDIFF_BIG(millisecond, CAST('1970-01-01' AS DATETIMEOFFSET), @moment) / CAST(1000 AS FLOAT);
END;
GO

-- Only dates in digits, since the names of months depend on the connection's language.
CREATE FUNCTION "dbo".nn_epoch(@text NVARCHAR(MAX)) RETURNS FLOAT AS
BEGIN
  IF @text COLLATE Latin1_General_BIN2 LIKE N'[0-9][0-9][0-9][0-9]-[0-9]%-[0-9]%' RETURN "dbo".nn_seconds(TRY_CAST(LEFT(@text, 100) AS DATETIMEOFFSET));
  RETURN NULL;
END;
GO

CREATE FUNCTION "dbo".nn_calendar(@seconds FLOAT) RETURNS VARCHAR(200) AS
BEGIN
  RETURN (
    SELECT CONCAT('[', "dbo".nn_numeral(a), ',', "dbo".nn_numeral(b), ',', "dbo".nn_numeral(c), ',', "dbo".nn_numeral(d), ']')
    FROM (SELECT @seconds AS seconds) AS moment CROSS APPLY (VALUES (
      -- The moment itself, and how far into its year, its week and its day it is.
      seconds,
      seconds / 31556952 - floor(seconds / 31556952),
      floor(seconds / 86400 + 3) - 7 * floor((seconds / 86400 + 3) / 7),
      seconds - 86400 * floor(seconds / 86400)
    )) AS parts (a, b, c, d));
END;
GO

CREATE FUNCTION "dbo".nn_category(@text NVARCHAR(MAX), @categories NVARCHAR(MAX)) RETURNS FLOAT AS
BEGIN
  IF COALESCE(DATALENGTH(@text), 0) = 0 RETURN NULL;
  RETURN COALESCE((SELECT CAST(name AS INT) + 1 FROM "dbo".nn_members(@categories) WHERE content + N'.' = @text + N'.'), 0);
END;
GO

-- A vector of another width counts as missing.
CREATE FUNCTION "dbo".nn_elements(@vector NVARCHAR(MAX), @width INT) RETURNS NVARCHAR(MAX) AS
BEGIN
  IF "dbo".nn_width(@vector) = @width AND "dbo".nn_is_vector(@vector) = 1
    RETURN SUBSTRING(@vector, CHARINDEX(N'[', @vector), CHARINDEX(N']', @vector) - CHARINDEX(N'[', @vector) + 1);
  RETURN N'[' + REPLICATE(CAST(N'null,' AS NVARCHAR(MAX)), @width - 1) + N'null]';
END;
GO

-- From a row's raw numbers to the network's inputs.
CREATE FUNCTION "dbo".nn_encode(@version INT, @numbers NVARCHAR(MAX)) RETURNS NVARCHAR(MAX) AS
BEGIN
  IF NOT EXISTS (SELECT 1 FROM "dbo".nn_version_input WHERE version = @version) SET @version = "dbo".nn_outlasted(@version);
  RETURN "dbo".nn_array((
    SELECT ',' + "dbo".nn_numeral(
      CASE WHEN n.value < s.start THEN s.low
           WHEN -n.value < -s.stop THEN CASE WHEN s.start = s.stop THEN s.low ELSE s.high END -- Negated, since NaN is above every number.
           WHEN n.value < s.stop THEN s.low + (s.high - s.low) * ((n.value - s.start) / (s.stop - s.start))
           WHEN n.value = s.stop THEN s.high
           ELSE s.blank END) AS c
    FROM "dbo".nn_version_input AS s JOIN "dbo".nn_cells(@numbers) AS n ON n.j + 1 = s.raw
    WHERE version = @version ORDER BY s.j FOR XML PATH('')));
END;
GO

-- The row is a JSON object, such as FOR JSON PATH, WITHOUT_ARRAY_WRAPPER, INCLUDE_NULL_VALUES makes.
CREATE FUNCTION "dbo".nn_predict_row(@model NVARCHAR(MAX), @json NVARCHAR(MAX))
RETURNS @answer TABLE (prediction NVARCHAR(MAX) COLLATE Latin1_General_BIN2, probability FLOAT) AS
BEGIN
  DECLARE @version INT = "dbo".nn_published(@model, 'table'), @unused INT, @missing NVARCHAR(MAX), @numbers NVARCHAR(MAX);
  DECLARE @given TABLE (first INT, name NVARCHAR(MAX), kind VARCHAR(20), width INT, categories NVARCHAR(MAX), present BIT, content NVARCHAR(MAX));
  DECLARE @examples "dbo".nn_matrices;
  IF COALESCE(ISJSON(@json), 0) = 0 OR LEFT(LTRIM(@json), 1) = N'[' SET @unused = "dbo".nn_fail(N'the row must be a JSON object');
  INSERT INTO @given
  SELECT first, column_name, kind, width, categories, present, content
  FROM "dbo".nn_version_feature
  OUTER APPLY (SELECT TOP (1) 1 AS present, content FROM "dbo".nn_members(@json) WHERE LOWER(name) = LOWER(column_name)
               ORDER BY CASE WHEN name = column_name THEN 0 ELSE 1 END) AS found
  WHERE version = @version AND kind <> 'unused';
  SET @missing = (SELECT TOP (1) name FROM @given WHERE present IS NULL ORDER BY first);
  IF @missing IS NOT NULL SET @unused = "dbo".nn_fail(CONCAT(N'the row has no column "', @missing, N'"'));
  SET @numbers = REPLACE("dbo".nn_joined((
    SELECT CASE kind WHEN 'number' THEN '[' + "dbo".nn_numeral("dbo".nn_number(content)) + ']'
                     WHEN 'category' THEN '[' + "dbo".nn_numeral("dbo".nn_category(content, categories)) + ']'
                     WHEN 'moment' THEN "dbo".nn_calendar("dbo".nn_epoch(content))
                     ELSE "dbo".nn_elements(content, width) END AS c
    FROM @given ORDER BY first FOR XML PATH(''))), N'][', N',');
  INSERT INTO @examples SELECT 'input', 0, j, value FROM "dbo".nn_cells("dbo".nn_encode(@version, @numbers));
  INSERT INTO @answer
  SELECT TOP (1) COALESCE(label, "dbo".nn_numeral(target_center + target_scale * value)), CASE task WHEN 'classify' THEN value END
  FROM "dbo".nn_apply(@version, 0, @examples)
  JOIN "dbo".nn_version AS v ON v.version = @version
  LEFT JOIN "dbo".nn_version_label AS l ON l.version = @version AND id = j
  WHERE name = 'prediction' ORDER BY value DESC, j;
  SET @version = "dbo".nn_outlasted(@version);
  RETURN;
END;
GO

-- Integrated gradients: each input's share in the step from a typical row to this one.
CREATE FUNCTION "dbo".nn_attribute(@version INT, @input NVARCHAR(MAX))
RETURNS @attributed TABLE (nn_output NVARCHAR(MAX), nn_shares NVARCHAR(MAX)) AS
BEGIN
  DECLARE @ends "dbo".nn_matrices;
  DECLARE @path "dbo".nn_matrices;
  DECLARE @inputs INT = "dbo".nn_width(@input), @answer NVARCHAR(MAX);
  DECLARE @loss VARCHAR(40) = (SELECT CONCAT('explain_', loss) FROM "dbo".nn_version WHERE version = @version);
  INSERT INTO @ends
  SELECT 'input', 0, j, value FROM "dbo".nn_cells(@input)
  UNION ALL
  SELECT 'typical', 0, j, typical FROM "dbo".nn_version_input WHERE version = @version;
  SET @answer = "dbo".nn_array((
    SELECT ',' + "dbo".nn_numeral(value) AS c FROM "dbo".nn_apply(@version, 0, @ends) WHERE name = 'prediction' ORDER BY j FOR XML PATH('')));
  INSERT INTO @path
  SELECT 'input', i, j, value FROM "dbo".nn_path(@ends, 32, @inputs)
  UNION ALL
  SELECT 'target', n, 0, "dbo".nn_best(@answer) FROM "dbo".nn_series WHERE n < 32;
  INSERT INTO @ends SELECT name, i, j, value FROM "dbo".nn_backpropagate(@version, 0, @loss, @path) WHERE layer = 1 AND name = 'input_grad';
  INSERT INTO @attributed
  SELECT @answer, "dbo".nn_array((
    SELECT ',' + "dbo".nn_numeral(value) AS c FROM "dbo".nn_shares(@ends, 32, @inputs) ORDER BY j FOR XML PATH('')));
  SET @version = "dbo".nn_outlasted(@version);
  RETURN;
END;
GO

-- A JSON array of numbers, checked and encoded, as the one row of `input`. NULL gives no rows.
CREATE FUNCTION "dbo".nn_vector_input(@version INT, @vector NVARCHAR(MAX)) RETURNS @input TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  DECLARE @model NVARCHAR(200) = (SELECT model FROM "dbo".nn_version WHERE version = @version), @unused INT;
  DECLARE @inputs INT = (SELECT inputs FROM "dbo".nn_version_layer WHERE version = @version AND layer = 1);
  IF (SELECT CASE WHEN COUNT(*) > 1 OR MIN(kind) <> 'vector' THEN 1 ELSE 0 END
      FROM "dbo".nn_version_feature WHERE version = @version AND kind <> 'unused') = 1
    SET @unused = "dbo".nn_fail(CONCAT(N'model "', @model, N'" does not read one vector; use nn_predict_row'));
  IF @vector IS NULL RETURN;
  INSERT INTO @input SELECT 'input', 0, j, value FROM "dbo".nn_cells(@vector);
  IF (SELECT COUNT(*) FROM @input) <> @inputs
    SET @unused = "dbo".nn_fail(CONCAT(N'model "', @model, N'" takes a vector of ', @inputs, N' numbers, not ', (SELECT COUNT(*) FROM @input)));
  IF (SELECT COUNT(value) FROM @input) <> @inputs
    SET @unused = "dbo".nn_fail(N'the vector holds a NULL, NaN or infinite value');
  IF EXISTS (SELECT 1 FROM "dbo".nn_version_input WHERE version = @version)
  BEGIN
    DELETE FROM @input;
    INSERT INTO @input SELECT 'input', 0, j, value FROM "dbo".nn_cells("dbo".nn_encode(@version, @vector));
  END;
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_predict(@model NVARCHAR(MAX), @input NVARCHAR(MAX)) RETURNS @classes TABLE (label NVARCHAR(MAX) COLLATE Latin1_General_BIN2, probability FLOAT) AS
BEGIN
  DECLARE @version INT = "dbo".nn_published(@model, 'classify');
  DECLARE @examples "dbo".nn_matrices;
  INSERT INTO @examples SELECT name, i, j, value FROM "dbo".nn_vector_input(@version, @input);
  IF @input IS NULL RETURN;
  INSERT INTO @classes
  SELECT label, value FROM "dbo".nn_apply(@version, 0, @examples) JOIN "dbo".nn_version_label ON version = @version AND id = j
  WHERE name = 'prediction' ORDER BY id;
  SET @version = "dbo".nn_outlasted(@version);
  RETURN;
END;
GO

-- The input is a prompt for a language model, and otherwise a vector.
CREATE FUNCTION "dbo".nn_trace(@model NVARCHAR(MAX), @input NVARCHAR(MAX), @label NVARCHAR(MAX))
RETURNS @trace TABLE (layer INT, tensor VARCHAR(60) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT, gradient FLOAT) AS
BEGIN
  DECLARE @version INT = "dbo".nn_published(@model, NULL), @bottom INT, @top INT;
  DECLARE @loss VARCHAR(40) = (SELECT loss FROM "dbo".nn_version WHERE version = @version);
  DECLARE @target INT = (SELECT id FROM "dbo".nn_version_label WHERE version = @version AND label + N'.' = @label + N'.');
  DECLARE @examples "dbo".nn_matrices;
  DECLARE @pass TABLE (layer INT, name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT);
  IF @target IS NULL SET @target = "dbo".nn_fail(CONCAT(N'model "', @model, N'" has no label "', @label, N'"'));
  SELECT @bottom = MIN(layer), @top = MAX(layer) FROM "dbo".nn_version_layer WHERE version = @version;
  IF @bottom = 0
    INSERT INTO @examples SELECT name, i, j, value FROM "dbo".nn_prompt(@version, @input);
  ELSE
    INSERT INTO @examples SELECT name, i, j, value FROM "dbo".nn_vector_input(@version, @input);
  IF @bottom > 0 AND @input IS NULL RETURN;
  INSERT INTO @trace SELECT @top + 1, name, i, j, value, NULL FROM "dbo".nn_apply(@version, 0, @examples) WHERE name = 'prediction';
  INSERT INTO @examples VALUES ('target', 0, 0, @target);
  INSERT INTO @pass SELECT layer, name, i, j, value FROM "dbo".nn_backpropagate(@version, 0, @loss, @examples);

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
  SET @version = "dbo".nn_outlasted(@version);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_label_type(@object INT, @column NVARCHAR(128)) RETURNS VARCHAR(20) AS
BEGIN
  DECLARE @type NVARCHAR(128) = (SELECT TYPE_NAME(system_type_id) FROM sys.columns WHERE object_id = @object AND name = @column);
  RETURN CASE WHEN @type = 'bit' THEN 'boolean'
              WHEN @type IN ('tinyint', 'smallint', 'int', 'bigint', 'decimal', 'numeric', 'real', 'float', 'money', 'smallmoney') THEN 'float8'
              ELSE 'varchar' END;
END;
GO

-- The expression that reads a column as text, as the commands do.
CREATE FUNCTION "dbo".nn_text_expression(@object INT, @column NVARCHAR(128)) RETURNS NVARCHAR(MAX) AS
BEGIN
  DECLARE @type NVARCHAR(128) = (SELECT TYPE_NAME(system_type_id) FROM sys.columns WHERE object_id = @object AND name = @column);
  RETURN REPLACE(CASE
    WHEN "dbo".nn_label_type(@object, @column) = 'float8' THEN N'CAST(CASE WHEN TRY_CAST(? AS DECIMAL(38, 12)) = ? THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST(? AS DECIMAL(38, 12)) AS VARCHAR(40)), ''0'', '' '')), '' '', ''0''), ''.'', '' '')), '' '', ''.'') ELSE CONVERT(VARCHAR(50), ?, 3) END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2'
    WHEN @type = 'bit' THEN N'CAST(CASE ? WHEN 1 THEN ''true'' WHEN 0 THEN ''false'' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2'
    WHEN @type IN ('date', 'datetime', 'datetime2', 'smalldatetime', 'datetimeoffset') THEN N'CAST(CONVERT(VARCHAR(40), ?, 121) AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2'
    WHEN @type IN ('binary', 'varbinary', 'image', 'timestamp') THEN N'CAST("dbo".nn_hex_text(CAST(? AS VARBINARY(MAX))) AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2'
    WHEN @type = 'uniqueidentifier' THEN N'CAST(LOWER(CAST(? AS NVARCHAR(MAX))) AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2'
    ELSE N'CAST(? AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2' END, N'?', COALESCE(QUOTENAME(@column), N'NULL'));
END;
GO

-- Copies a source's usable rows into the caller's #record. With a tokenizer, the content is their tokens.
CREATE PROCEDURE "dbo".nn_read_records
  @source NVARCHAR(600), @content_column NVARCHAR(128), @label_column NVARCHAR(128), @tokenizer VARCHAR(20)
AS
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
    SELECT TOP (1) @k = column_id, @column = name FROM (
      SELECT c.name, c.column_id
      FROM sys.indexes AS x
      JOIN sys.index_columns AS part ON part.object_id = x.object_id AND part.index_id = x.index_id
      JOIN sys.columns AS c ON c.object_id = x.object_id AND c.column_id = part.column_id
      WHERE x.object_id = @object AND x.is_primary_key = 1
    ) AS parts WHERE column_id > @k ORDER BY column_id;
    IF @column IS NULL BREAK;
    SELECT @key = COALESCE(@key + N', '':'', ', N'') + "dbo".nn_text_expression(@object, @column),
           @order = COALESCE(@order + N', ', N'') + QUOTENAME(@column);
  END;

  DECLARE @type VARCHAR(20) = "dbo".nn_label_type(@object, @label_column);
  DECLARE @content NVARCHAR(MAX) = "dbo".nn_text_expression(@object, @content_column);
  DECLARE @label NVARCHAR(MAX) = "dbo".nn_text_expression(@object, @label_column);
  -- Without a label column the label is a constant, which a window cannot be ordered by.
  SET @order = COALESCE(@order, @content + CASE WHEN @label_column IS NULL THEN N'' ELSE N', ' + @label END);
  DECLARE @statement NVARCHAR(MAX) = CONCAT(
    N'INSERT INTO #source SELECT ROW_NUMBER() OVER (ORDER BY ', @order, N'), ',
    COALESCE(N'CONCAT(' + @key + N', '''')', N'NULL'), N', ', @content, N', ', @label, N' FROM ',
    QUOTENAME(OBJECT_SCHEMA_NAME(@object)), N'.', QUOTENAME(OBJECT_NAME(@object)));
  CREATE TABLE #source (place INT PRIMARY KEY, [key] NVARCHAR(MAX) COLLATE Latin1_General_BIN2, content NVARCHAR(MAX) COLLATE Latin1_General_BIN2, answer NVARCHAR(MAX) COLLATE Latin1_General_BIN2);
  EXEC sp_executesql @statement;

  IF @tokenizer = 'sql'
    INSERT INTO #record SELECT nn_first, nn_first, 'train', "dbo".nn_tokens(nn_text, 'sql'), NULL FROM (
      -- One statement of each shape, so that repeats neither slow training nor drown the rest.
      SELECT min(nn_first) AS nn_first, min(nn_text) AS nn_text, min(nn_recency) AS nn_recency
      FROM (
        SELECT min(n) AS nn_first, min(nn_text) AS nn_text, min(nn_recency) AS nn_recency
        FROM (SELECT row_number() OVER (ORDER BY place) AS n, content AS nn_text, 0 AS nn_recency FROM #source AS source) AS numbered
        GROUP BY nn_text COLLATE Latin1_General_BIN2 + NCHAR(1)
      ) AS texts
      -- A function's text has the database's collation, which may ignore case and accents.
      GROUP BY "dbo".nn_tokens(nn_text, 'sql') COLLATE Latin1_General_BIN2
    ) AS shapes;
  ELSE
    INSERT INTO #record
    SELECT COALESCE([key], CONCAT(digest, '#', ROW_NUMBER() OVER (PARTITION BY digest ORDER BY place))), place, 'train',
           CASE WHEN @tokenizer IS NULL THEN content ELSE "dbo".nn_tokens(content, @tokenizer) END, answer
    FROM (
      SELECT *, CASE WHEN [key] IS NOT NULL THEN NULL
                     WHEN @tokenizer IS NOT NULL THEN "dbo".nn_sha256(content)
                     WHEN @type = 'float8' THEN CONCAT("dbo".nn_digest(content), ':', "dbo".nn_digest(N'[' + answer + N']'))
                     ELSE CONCAT("dbo".nn_digest(content), ':', "dbo".nn_sha256(answer)) END AS digest
      FROM #source) AS digested;
  DELETE FROM #record WHERE CASE WHEN @tokenizer IS NULL THEN COALESCE(DATALENGTH(answer), 0) ELSE "dbo".nn_width(content) END = 0;
  IF NOT EXISTS (SELECT 1 FROM #record)
    SET @fault = CONCAT(@source, N' has no row with ', CASE WHEN @tokenizer IS NULL THEN N'a label' ELSE N'any text' END);
  EXEC "dbo".nn_refuse @fault;
END;
GO

-- A classifier's first training sets its scale, and takes the labels that it sees if they are as many
-- as its classes.
CREATE PROCEDURE "dbo".nn_fit_vectors @version INT AS
BEGIN
  DECLARE @inputs INT, @classes INT, @steps BIGINT, @scale FLOAT, @positive NVARCHAR(MAX), @type VARCHAR(20);
  DECLARE @described NVARCHAR(800), @fault NVARCHAR(2000);
  DECLARE @measured TABLE (fault INT, width INT, scale FLOAT);
  SELECT @inputs = inputs FROM "dbo".nn_version_layer WHERE version = @version AND layer = 1;
  SELECT @classes = COUNT(*) FROM "dbo".nn_version_label WHERE version = @version;
  SELECT @steps = steps, @described = CONCAT(N'column "', input_column, N'" of ', source), @positive = positive,
         @type = "dbo".nn_label_type(OBJECT_ID(source), target_column)
  FROM "dbo".nn_version WHERE version = @version;
  INSERT INTO @measured
  -- The width of the vectors and the largest absolute value that training sees, or what is wrong.
  SELECT CASE WHEN missing > 0 THEN "dbo".nn_fail(concat(@described, ' is NULL in ', missing, ' of its rows'))
              WHEN shortest <> longest THEN "dbo".nn_fail(
                concat(@described, ' holds vectors of unequal length, from ', shortest, ' to ', longest))
              WHEN longest = 0 THEN "dbo".nn_fail(concat(@described, ' holds only empty vectors'))
              WHEN longest <> coalesce(@inputs, longest) THEN "dbo".nn_fail(
                concat(@described, ' holds vectors of length ', longest, ', and the model takes ', @inputs))
              WHEN unsound > 0 THEN "dbo".nn_fail(
                concat(@described, ' holds a NULL, NaN or infinite element in ', unsound, ' of its rows'))
         END AS fault,
         longest AS width, coalesce(nullif(largest, 0), 1) AS scale
  FROM (
    SELECT count(*) - count(width) AS missing, min(width) AS shortest, max(width) AS longest,
           count(CASE WHEN magnitude > 1e300 THEN 1 END) AS unsound,
           max(CASE WHEN split = 'train' THEN magnitude END) AS largest
    FROM (
      SELECT split, "dbo".nn_width(content) AS width,
             "dbo".nn_magnitude(content, CASE WHEN split = 'train' THEN bound ELSE 1e300 END) AS magnitude
      FROM #record AS records, (
        -- It is quicker to see that a vector lies within a bound than to find its largest element.
        SELECT coalesce(max(CASE WHEN magnitude <= 1e300 THEN magnitude END), 0) AS bound
        FROM (SELECT "dbo".nn_magnitude(content, 0) AS magnitude FROM (SELECT TOP (100) content FROM #record WHERE split = 'train') AS sample) AS magnitudes
      ) AS sampled
      
    ) AS measured
  ) AS totals;

  IF (SELECT COUNT(DISTINCT answer + N'.') FROM #record WHERE split = 'train') < 2
    SELECT @fault = CONCAT(N'column "', target_column, N'" of ', source, N' has only one value in the training rows, so there is nothing to learn')
    FROM "dbo".nn_version WHERE version = @version;
  EXEC "dbo".nn_refuse @fault;
  IF @steps = 0 AND @classes = (SELECT COUNT(DISTINCT answer + N'.') FROM #record WHERE split = 'train')
  BEGIN
    DELETE FROM "dbo".nn_version_label WHERE version = @version;
    INSERT INTO "dbo".nn_version_label
    SELECT @version, ROW_NUMBER() OVER (ORDER BY CASE @type WHEN 'float8' THEN TRY_CAST(MIN(answer) AS FLOAT) END, answer COLLATE Latin1_General_BIN2 + NCHAR(1)) - 1, MIN(answer), COUNT(*)
    FROM #record WHERE split = 'train' GROUP BY answer COLLATE Latin1_General_BIN2 + NCHAR(1);
  END;
  SELECT TOP (1) @fault = CONCAT(N'the model has ', @classes, N' classes, and "', answer, N'" is not one of them')
  FROM #record WHERE split = 'train' AND answer + N'.' NOT IN (SELECT label + N'.' FROM "dbo".nn_version_label WHERE version = @version);
  EXEC "dbo".nn_refuse @fault;

  SELECT @scale = CASE @steps WHEN 0 THEN scale ELSE input_scale END FROM @measured, "dbo".nn_version WHERE version = @version;
  IF @type = 'float8' AND NOT EXISTS (SELECT 1 FROM "dbo".nn_version_label WHERE version = @version AND label LIKE N'%.%') SET @type = 'bigint';
  UPDATE "dbo".nn_version
  SET input_scale = @scale, target_type = COALESCE(target_type, @type), positive = (SELECT label FROM (
    -- The label that reads as yes, or else the rarer one.
    SELECT label, CASE WHEN count(*) OVER () = 2 OR @positive IS NOT NULL THEN CAST(1 AS BIT) ELSE CAST(0 AS BIT) END AS applies
    FROM "dbo".nn_version_label
    WHERE version = @version AND label COLLATE Latin1_General_BIN2 + NCHAR(1) = coalesce(@positive, label) COLLATE Latin1_General_BIN2 + NCHAR(1)
    ORDER BY CASE WHEN lower(label) IN ('1', 'true', 't', 'yes', 'y') THEN 0 ELSE 1 END, freq, id DESC
    OFFSET 0 ROWS FETCH NEXT 1 ROWS ONLY
  ) AS chosen WHERE applies = 1)
  WHERE version = @version;
  DELETE FROM "dbo".nn_version_feature WHERE version = @version;
  DELETE FROM "dbo".nn_version_input WHERE version = @version;
  INSERT INTO "dbo".nn_version_feature
  SELECT @version, 1, input_column, 'vector', 'divided by its largest absolute value', 1, inputs, NULL
  FROM "dbo".nn_version AS v JOIN "dbo".nn_version_layer AS l ON l.version = v.version WHERE v.version = @version AND layer = 1;
  -- A vector's elements over its scale, after any other inputs. They have room to grow a millionfold.
  INSERT INTO "dbo".nn_version_input
  SELECT version, (SELECT count(*) FROM "dbo".nn_version_input WHERE version = @version) + k, feature, first + k,
         -1048576 * @scale, 1048576 * @scale, -1048576, 1048576, 0, 0
  FROM "dbo".nn_version_feature CROSS APPLY (SELECT n FROM "dbo".nn_range(0, width - 1)) AS elements (k)
  WHERE version = @version AND feature = 1;
END;
GO

CREATE PROCEDURE "dbo".nn_check_name @model NVARCHAR(MAX), @is_new BIT AS
BEGIN
  DECLARE @fault NVARCHAR(2000) = CASE
    WHEN COALESCE(@model, N'') = N'' OR RIGHT(@model, 1) = N' ' OR LEN(@model) > 200
      THEN N'on SQL Server, the name of a model has from 1 to 200 characters, and no space at its end'
    WHEN @is_new = 1 AND EXISTS (SELECT 1 FROM "dbo".nn_name WHERE model = @model)
      THEN CONCAT(N'model "', @model, N'" already exists. Choose another name, or use nn_drop_model') END;
  EXEC "dbo".nn_refuse @fault;
END;
GO

CREATE FUNCTION "dbo".nn_lock(@model NVARCHAR(MAX)) RETURNS NVARCHAR(255) AS
BEGIN
  RETURN CONCAT(N'sqlgrad ', OBJECT_ID(N'"dbo".' + N'nn_name'), N' ', @model);
END;
GO

CREATE FUNCTION "dbo".nn_is_leased(@model NVARCHAR(MAX)) RETURNS BIT AS
BEGIN
  DECLARE @resource NVARCHAR(255) = "dbo".nn_lock(@model);
  IF APPLOCK_MODE('public', @resource, 'Session') <> 'NoLock' RETURN 1;
  RETURN 1 - APPLOCK_TEST('public', @resource, 'Exclusive', 'Session');
END;
GO

-- One trainer at a time. The lock is the session's, so the server frees it if the trainer dies; it may
-- take a moment to notice.
CREATE PROCEDURE "dbo".nn_lease @model NVARCHAR(MAX), @take BIT AS
BEGIN
  DECLARE @resource NVARCHAR(255) = "dbo".nn_lock(@model), @granted INT;
  DECLARE @fault NVARCHAR(2000) = CONCAT(N'model "', @model, N'" is being trained by someone else');
  EXEC "dbo".nn_check_name @model, 0;
  IF @take = 0
    EXEC sp_releaseapplock @resource, 'Session';
  ELSE IF APPLOCK_MODE('public', @resource, 'Session') = 'NoLock' -- A call that was cancelled has kept it.
    EXEC @granted = sp_getapplock @resource, 'Exclusive', 'Session', 5000;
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
  -- Its weights are those that were set aside, or else the checkpoint's.
  INSERT INTO "dbo".nn_version_tensor
  SELECT * FROM "dbo".nn_checkpoint
  WHERE version = @version AND NOT EXISTS (SELECT 1 FROM "dbo".nn_version_tensor WHERE version = @version);

  DELETE FROM "dbo".nn_checkpoint WHERE version = @version;

  UPDATE "dbo".nn_name SET previous = version, version = @version WHERE model = @model;
  EXEC "dbo".nn_sweep @model;
  IF EXISTS (SELECT 1 FROM "dbo".nn_held_out WHERE version = @version)
  BEGIN
    UPDATE "dbo".nn_version
    SET audit_threshold = coalesce((
      SELECT min(score) FROM (
        SELECT score, row_number() OVER (ORDER BY score) AS place, count(*) OVER () AS texts FROM (
          -- The mean of a text's three worst tokens, so that one oddity in a long statement still shows, and
          -- more for a text that is mostly unknown tokens. Each of those is as surprising as a blind guess.
          SELECT nn_key, avg(CASE WHEN place <= 3 THEN bits END) + 32 * power(avg(CAST(stranger AS FLOAT)), 2) AS score,
                 min(CASE place WHEN 1 THEN token END) AS token, min(CASE place WHEN 1 THEN expected END) AS expected
          FROM (
            SELECT *, row_number() OVER (PARTITION BY nn_key ORDER BY bits DESC, pos) AS place
            FROM (
              SELECT nn_key, pos, token, expected, CASE WHEN known = CAST(1 AS BIT) THEN 0 ELSE 1 END AS stranger,
                     CASE WHEN known = CAST(0 AS BIT) AND blind > -log_p THEN blind ELSE -log_p END / LOG(2) AS bits
              FROM (
                SELECT nn_key, scored.* FROM (SELECT shape AS nn_key, tokens AS nn_tokens FROM "dbo".nn_held_out WHERE version = @version) AS nn_texts CROSS APPLY "dbo".nn_score_tokens(@model, nn_tokens) AS scored
              ) AS scored, (SELECT LOG(nullif(count(*), 0)) AS blind FROM "dbo".nn_version_label WHERE version = @version) AS vocabulary
            ) AS surprisals
          ) AS ranked
          GROUP BY nn_key
        ) AS scores
      ) AS ranked WHERE 100 * place >= 99 * texts), audit_threshold)
    WHERE version = @version;

    DELETE FROM "dbo".nn_held_out WHERE version = @version;
  END;
END;
GO

CREATE PROCEDURE "dbo".nn_drop_model @model NVARCHAR(MAX) AS
BEGIN
  SET NOCOUNT ON;
  SET XACT_ABORT ON;
  SET ROWCOUNT 0;
  SET ANSI_NULL_DFLT_ON ON;
  SET ANSI_PADDING ON;
  SET ANSI_WARNINGS ON;
  SET ARITHABORT ON;
  SET CONCAT_NULL_YIELDS_NULL ON;
  SET NUMERIC_ROUNDABORT OFF;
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
      (N'width', N'inputs or units in a layer', 16000),
      (N'layers', N'hidden layers', 32),
      (N'blocks', N'transformer blocks', 12),
      (N'parameters', N'parameters', 20000000),
      (N'columns', N'columns', 1000),
      (N'classes', N'classes', 1000),
      (N'vocabulary', N'tokens in a vocabulary', 16000),
      (N'context', N'tokens of context', 1024),
      (N'batch', N'rows in a batch', 16000),
      (N'activations', N'values in one layer of a batch', 50000000),
      (N'text', N'characters in a text', 10000000)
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
    WHEN lr <= 0 OR lr > 1e30 THEN N'lr must be a number above 0'
    WHEN weight_decay NOT BETWEEN 0 AND 1e30 THEN N'weight_decay must be 0 or more' END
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
    WHEN COALESCE(@activation, '') NOT IN ('relu', 'tanh', 'sigmoid', 'none') THEN N'activation must be relu, tanh, sigmoid or none' END;
  EXEC "dbo".nn_check_name @name, 1;
  EXEC "dbo".nn_refuse @fault;
  DECLARE @depth INT, @least BIGINT, @most BIGINT, @parameters BIGINT;
  SELECT @depth = COUNT(*), @least = MIN(COALESCE(value, 0)), @most = MAX(COALESCE(value, 0)) FROM "dbo".nn_cells(@sizes);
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
  FROM "dbo".nn_cells(@sizes);
  EXEC "dbo".nn_check_recipe @version;
  SELECT @parameters = SUM(CAST(height AS BIGINT) * width) FROM "dbo".nn_version_parameter WHERE version = @version;
  EXEC "dbo".nn_within 'parameters', @parameters, N'the model';

  -- The first checkpoint. Two uniform draws make one normal one (Box and Muller).
  INSERT INTO "dbo".nn_checkpoint (version, layer, parameter, i, j, value)
  SELECT version, layer, parameter, i.n, j.n,
         CASE WHEN deviation = 0 THEN mean ELSE deviation * SQRT(-2 * LOG(radius.draw)) * COS(2 * PI() * angle.draw) END
  FROM "dbo".nn_version_parameter
  JOIN "dbo".nn_series AS i ON i.n < height
  JOIN "dbo".nn_series AS j ON j.n < width
  CROSS APPLY "dbo".nn_draw(@seed, CONCAT(tensor, ':', i.n, ':', j.n, ':radius')) AS radius
  CROSS APPLY "dbo".nn_draw(@seed, CONCAT(tensor, ':', i.n, ':', j.n, ':angle')) AS angle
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
  SET ROWCOUNT 0;
  SET ANSI_NULL_DFLT_ON ON;
  SET ANSI_PADDING ON;
  SET ANSI_WARNINGS ON;
  SET ARITHABORT ON;
  SET CONCAT_NULL_YIELDS_NULL ON;
  SET NUMERIC_ROUNDABORT OFF;
  DECLARE @version INT, @classes BIGINT;
  IF ISJSON(@layer_sizes) = 1 SET @classes = (SELECT TOP (1) value FROM "dbo".nn_cells(@layer_sizes) ORDER BY j DESC);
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
  SET ROWCOUNT 0;
  SET ANSI_NULL_DFLT_ON ON;
  SET ANSI_PADDING ON;
  SET ANSI_WARNINGS ON;
  SET ARITHABORT ON;
  SET CONCAT_NULL_YIELDS_NULL ON;
  SET NUMERIC_ROUNDABORT OFF;
  DECLARE @version INT, @tokens INT, @width BIGINT = CAST(@context AS BIGINT) * @embedding, @fault NVARCHAR(2000) = CASE
    WHEN @arch <> 'window' THEN N'the transformer does not run on SQL Server; arch must be window'
    WHEN COALESCE(@tokenizer, '') NOT IN ('sql', 'word', 'char') THEN N'tokenizer must be sql, word or char'
    WHEN COALESCE(@min_count, 0) < 1 THEN N'min_count must be 1 or more'
    WHEN COALESCE(ISJSON(@hidden), 0) = 0 THEN N'hidden is an array such as [128]' END;
  EXEC "dbo".nn_refuse @fault;
  EXEC "dbo".nn_within 'context', @context, N'context';
  EXEC "dbo".nn_within 'width', @width, N'context times embedding';
  SET @tokenizer = CASE WHEN @tokenizer = 'sql' AND @keep_literals = 1 THEN 'sql_literals' ELSE LOWER(@tokenizer) END;

  CREATE TABLE #record ([key] NVARCHAR(MAX) COLLATE Latin1_General_BIN2, ordinal BIGINT, split VARCHAR(10) COLLATE Latin1_General_BIN2, content NVARCHAR(MAX) COLLATE Latin1_General_BIN2, answer NVARCHAR(MAX) COLLATE Latin1_General_BIN2);
  EXEC "dbo".nn_read_records @source, @text_column, NULL, @tokenizer;

  SELECT @version = NEXT VALUE FOR "dbo".nn_version_id;
  BEGIN TRANSACTION;
  -- Ids 0, 1 and 2 are the start, the end and the unknown token. The rest follow in binary order.
  WITH
    documents AS (SELECT content FROM #record WHERE split = 'train'),
    counts AS (
      SELECT min(nn_element) AS token, count(*) AS freq FROM (
        SELECT arrays.*, CAST(e.name AS INT) AS nn_j, e.content AS nn_element FROM (
          SELECT content FROM documents
        ) AS arrays CROSS APPLY "dbo".nn_members(arrays.content) AS e
      ) AS tokens
      GROUP BY nn_element COLLATE Latin1_General_BIN2 + NCHAR(1)
    ),
    ranked AS (SELECT token, freq, 3 + row_number() OVER (ORDER BY freq DESC, token COLLATE Latin1_General_BIN2 + NCHAR(1)) AS place FROM counts)
  INSERT INTO "dbo".nn_version_label
  SELECT @version, 0, '<s>', count(*) FROM documents
  UNION ALL
  SELECT @version, 1, '</s>', count(*) FROM documents
  UNION ALL
  SELECT @version, 2, '<unk>', coalesce(sum(freq), 0) FROM ranked WHERE freq < @min_count OR place > 2147483647
  UNION ALL
  SELECT @version, 2 + row_number() OVER (ORDER BY token COLLATE Latin1_General_BIN2 + NCHAR(1)), token, freq FROM ranked WHERE freq >= @min_count AND place <= 2147483647;
  SELECT @tokens = COUNT(*) FROM "dbo".nn_version_label WHERE version = @version;
  EXEC "dbo".nn_within 'vocabulary', @tokens, N'this min_count';

  INSERT INTO "dbo".nn_version_layer (version, layer, kind, inputs, units, tokens) VALUES (@version, 0, 'embedding', @context, @embedding, @tokens);
  SET @hidden = REPLACE(REPLACE(REPLACE(@hidden, N' ', N''), N']', CONCAT(N',', @tokens, N']')), N'[,', N'[');
  EXEC "dbo".nn_complete @name, @version, 'language', @width, @hidden, @activation, @optimizer, @lr, @schedule, @weight_decay, @batch, @seed;
  UPDATE "dbo".nn_version SET input_column = @text_column, tokenizer = @tokenizer, min_count = @min_count WHERE version = @version;
  COMMIT;
END;
GO

-- The one primitive of training: steps on the caller's #staged until the epoch, the count or the time
-- is up. They change the checkpoint in place, so the caller makes them one transaction.
CREATE PROCEDURE "dbo".nn_steps @version INT, @most BIGINT, @millis INT, @mean_loss FLOAT OUTPUT, @diverged_at BIGINT OUTPUT AS
BEGIN
  DECLARE @started DATETIME2 = SYSUTCDATETIME(), @taken INT = 0, @seen INT = 0, @total_loss FLOAT = 0;
  DECLARE @kind VARCHAR(40), @optimizer VARCHAR(20), @schedule VARCHAR(20), @lr FLOAT, @weight_decay FLOAT, @seed BIGINT, @shuffle BIT, @step FLOAT;
  DECLARE @batches BIGINT, @position BIGINT, @planned_steps FLOAT, @epoch INT, @batch INT, @size INT, @rate FLOAT, @loss FLOAT;
  DECLARE @examples "dbo".nn_matrices;
  CREATE TABLE #pass (layer INT, name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT);
  CREATE TABLE #order (place INT PRIMARY KEY, batch INT);
  SELECT @kind = loss, @optimizer = optimizer, @schedule = schedule, @lr = lr, @weight_decay = weight_decay, @seed = seed, @shuffle = shuffle,
         @step = steps, @position = steps - prior_steps, @batches = (examples + batch - 1) / batch
  FROM "dbo".nn_version WHERE version = @version;
  SELECT @planned_steps = @batches * epochs, @epoch = prior_epochs + @position / @batches + 1 FROM "dbo".nn_version WHERE version = @version;
  INSERT INTO #order
  SELECT ROW_NUMBER() OVER (ORDER BY CASE @shuffle WHEN 1 THEN draw END, batch) - 1, batch
  FROM #staged CROSS APPLY "dbo".nn_draw(@seed, CONCAT('order:', @epoch, ':', batch)) WHERE split = 'train' AND i = 0;

  WHILE @taken = 0 OR (@taken < @most AND @position % @batches > 0 AND (@millis IS NULL OR DATEDIFF(millisecond, @started, SYSUTCDATETIME()) < @millis))
  BEGIN
    SELECT @batch = batch FROM #order WHERE place = @position % @batches;
    DELETE FROM @examples;
    INSERT INTO @examples
    SELECT 'input', i, j, value FROM #staged CROSS APPLY "dbo".nn_cells(input) WHERE split = 'train' AND batch = @batch
    UNION ALL
    SELECT 'target', i, j, value FROM #staged CROSS APPLY "dbo".nn_cells(targets) WHERE split = 'train' AND batch = @batch;
    TRUNCATE TABLE #pass;
    INSERT INTO #pass SELECT layer, name, i, j, value FROM "dbo".nn_backpropagate(@version, 1, @kind, @examples);

    SELECT @loss = value, @size = (SELECT MAX(i) + 1 FROM @examples) FROM #pass WHERE name = 'loss';
    IF @loss > 1000000e0 BREAK;
    SET @rate = CASE @schedule
      WHEN N'constant' THEN
        @lr
      WHEN N'linear' THEN
        @lr * (1e0 - @position / @planned_steps)
      WHEN N'warm' THEN
        @lr * (1e0 - CASE WHEN (0.2e0 * @planned_steps - 1e0 - @position) / (0.2e0 * @planned_steps) > 0 THEN (0.2e0 * @planned_steps - 1e0 - @position) / (0.2e0 * @planned_steps) ELSE 0 END - CASE WHEN (@position - 0.2e0 * @planned_steps) / (0.8e0 * @planned_steps) > 0 THEN (@position - 0.2e0 * @planned_steps) / (0.8e0 * @planned_steps) ELSE 0 END)
    END;
    IF @optimizer = N'sgd'
      UPDATE t
      SET value = t.value - @rate * (gradient.value + @weight_decay * t.value)
      FROM "dbo".nn_checkpoint AS t
      JOIN #pass AS gradient ON gradient.layer = t.layer AND gradient.name = t.parameter + '_grad' AND gradient.i = t.i AND gradient.j = t.j
      WHERE t.version = @version;
    IF @optimizer = N'momentum'
      UPDATE t
      SET value = t.value - @rate * (0.9e0 * t.velocity + (gradient.value + @weight_decay * t.value)),
          velocity = 0.9e0 * t.velocity + (gradient.value + @weight_decay * t.value)
      FROM "dbo".nn_checkpoint AS t
      JOIN #pass AS gradient ON gradient.layer = t.layer AND gradient.name = t.parameter + '_grad' AND gradient.i = t.i AND gradient.j = t.j
      WHERE t.version = @version;
    IF @optimizer = N'adam'
      UPDATE t
      SET value = t.value - @rate / (1e0 - EXP(CASE WHEN (@step + 1e0) * LOG(CAST(0.9e0 AS FLOAT)) < -110 THEN -110 ELSE (@step + 1e0) * LOG(CAST(0.9e0 AS FLOAT)) END)) * (0.9e0 * t.mean + 0.1e0 * (gradient.value + @weight_decay * t.value)) / (SQRT(0.999e0 * t.variance + 0.001e0 * ((gradient.value + @weight_decay * t.value) * (gradient.value + @weight_decay * t.value))) / SQRT(1e0 - EXP(CASE WHEN (@step + 1e0) * LOG(CAST(0.999e0 AS FLOAT)) < -110 THEN -110 ELSE (@step + 1e0) * LOG(CAST(0.999e0 AS FLOAT)) END)) + 1e-8),
          mean = 0.9e0 * t.mean + 0.1e0 * (gradient.value + @weight_decay * t.value),
          variance = 0.999e0 * t.variance + 0.001e0 * ((gradient.value + @weight_decay * t.value) * (gradient.value + @weight_decay * t.value))
      FROM "dbo".nn_checkpoint AS t
      JOIN #pass AS gradient ON gradient.layer = t.layer AND gradient.name = t.parameter + '_grad' AND gradient.i = t.i AND gradient.j = t.j
      WHERE t.version = @version;
    SELECT @taken += 1, @step += 1, @position += 1, @seen += @size, @total_loss += @loss * @size;
  END;
  IF @loss > 1000000e0 OR EXISTS (SELECT 1 FROM "dbo".nn_checkpoint WHERE version = @version AND ABS(value) > 1e18)
  BEGIN
    SET @diverged_at = @step + CASE WHEN @loss > 1000000e0 THEN 1 ELSE 0 END;
    RETURN;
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
  SET @mean_loss = @total_loss / @seen;
END;
GO

-- Scores the latest epoch on the validation split, and reports it.
CREATE PROCEDURE "dbo".nn_end_epoch @version INT AS
BEGIN
  DECLARE @epoch INT = (SELECT MAX(epoch) FROM "dbo".nn_version_epoch WHERE version = @version), @report NVARCHAR(200);
  DECLARE @examples "dbo".nn_examples;
  INSERT INTO @examples
  SELECT ROW_NUMBER() OVER (ORDER BY batch, i) - 1, input, JSON_VALUE(targets, '$[0]') FROM #staged WHERE split = 'validation' AND targets <> '[null]';
  UPDATE "dbo".nn_version_epoch SET validation_loss = score.loss, validation_accuracy = score.accuracy
  FROM (
    SELECT count(*) AS examples, avg(loss) AS loss,
           CASE WHEN (SELECT task FROM "dbo".nn_version WHERE version = @version) <> 'regress'
                THEN avg(CAST(CASE WHEN best = target THEN 1 ELSE 0 END AS FLOAT)) END AS accuracy
    FROM (
      SELECT * FROM "dbo".nn_scores(@version, 1, NULL, @examples)
    ) AS scored
  ) AS score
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
  DECLARE @task VARCHAR(20), @tokenizer VARCHAR(20), @seed BIGINT, @again BIT, @old_batches BIGINT, @examples BIGINT, @held_out INT, @scale FLOAT;
  SELECT @task = task, @tokenizer = tokenizer, @seed = seed, @old_batches = (examples + batch - 1) / batch, @batch = COALESCE(@batch, batch),
         @input_column = COALESCE(@input_column, input_column), @label_column = COALESCE(@label_column, target_column),
         @again = CASE WHEN source = @source AND epochs = @epochs THEN 1 ELSE 0 END
  FROM "dbo".nn_version WHERE version = @version;
  DECLARE @fault NVARCHAR(2000) = CASE
    WHEN EXISTS (SELECT 1 FROM "dbo".nn_version WHERE version = @version AND input_column IS NULL AND target_column IS NOT NULL)
      THEN N'a model of a table''s columns is trained with the sqlgrad command'
    WHEN COALESCE(@epochs, 0) < 1 THEN N'epochs must be 1 or more'
    WHEN COALESCE(@validation, 1) >= 1 OR @validation < 0 THEN N'validation must be at least 0 and below 1'
    WHEN @input_column IS NULL OR (@task <> 'language' AND @label_column IS NULL) THEN N'name the input column and the label column' END;
  EXEC "dbo".nn_refuse @fault;
  UPDATE "dbo".nn_version
  SET source = @source, input_column = @input_column, target_column = @label_column, epochs = @epochs, batch = @batch, validation = @validation,
      lr = COALESCE(@lr, lr), schedule = LOWER(COALESCE(@schedule, schedule)), shuffle = @shuffle
  WHERE version = @version;
  EXEC "dbo".nn_check_recipe @version;

  CREATE TABLE #record ([key] NVARCHAR(MAX) COLLATE Latin1_General_BIN2, ordinal BIGINT, split VARCHAR(10) COLLATE Latin1_General_BIN2, content NVARCHAR(MAX) COLLATE Latin1_General_BIN2, answer NVARCHAR(MAX) COLLATE Latin1_General_BIN2);
  EXEC "dbo".nn_read_records @source, @input_column, @label_column, @tokenizer;
  IF @shuffle = 1 UPDATE #record SET ordinal = NULL;
  SELECT @held_out = FLOOR(COUNT(*) * @validation + 0.5) FROM #record;
  IF @held_out > 0
    UPDATE #record SET split = 'validation'
    WHERE [key] IN (
      SELECT [key] FROM #record
      ORDER BY "dbo".nn_random(@seed, concat('split:', [key]))
      OFFSET 0 ROWS FETCH NEXT @held_out ROWS ONLY
    );
  IF NOT EXISTS (SELECT 1 FROM #record WHERE split = 'train') SET @fault = CONCAT(@source, N' has no row to train on');
  EXEC "dbo".nn_refuse @fault;
  IF @task = 'language'
  BEGIN
    INSERT INTO "dbo".nn_version_shape
    SELECT @version, "dbo".nn_shape(content) FROM #record
    EXCEPT SELECT version, shape FROM "dbo".nn_version_shape WHERE version = @version;

    DELETE FROM "dbo".nn_held_out WHERE version = @version;
    INSERT INTO "dbo".nn_held_out
    SELECT @version, shape, content
    FROM (SELECT DISTINCT "dbo".nn_shape(content) AS shape, content FROM #record WHERE split = 'validation' ORDER BY shape OFFSET 0 ROWS FETCH NEXT 1000 ROWS ONLY) AS held_out;
    INSERT INTO #staged
    SELECT split, position / @batch, position % @batch, input, targets
    FROM (
      SELECT split, input, targets, ROW_NUMBER() OVER (PARTITION BY split ORDER BY ordinal, draw, pos) - 1 AS position
      FROM (
        -- Examples go into batches in the order of (ordinal, draw, pos). Where `packed` is given, a batch
        -- is that many rows, and the ordinal is its number.
        SELECT split, input, targets, ordinal, pos,
               CASE WHEN ordinal IS NULL THEN "dbo".nn_random(@seed, concat('deal:', [key], ':', pos)) END AS draw,
               CAST(NULL AS INTEGER) AS packed
        FROM (
          SELECT [key], ordinal, split, pos, input, CONCAT('[', id, ']') AS targets
          FROM #record AS records CROSS APPLY "dbo".nn_windows(@version, content)
        ) AS examples
      ) AS dealt
    ) AS placed;
  END
  ELSE
  BEGIN
    EXEC "dbo".nn_fit_vectors @version;
    SELECT @scale = input_scale FROM "dbo".nn_version WHERE version = @version;
    INSERT INTO #staged
    SELECT split, position / @batch, position % @batch, input, targets
    FROM (
      SELECT split, input, targets, ROW_NUMBER() OVER (PARTITION BY split ORDER BY ordinal, draw, pos) - 1 AS position
      FROM (
        -- Examples go into batches in the order of (ordinal, draw, pos). Where `packed` is given, a batch
        -- is that many rows, and the ordinal is its number.
        SELECT split, input, targets, ordinal, pos,
               CASE WHEN ordinal IS NULL THEN "dbo".nn_random(@seed, concat('deal:', [key], ':', pos)) END AS draw,
               CAST(NULL AS INTEGER) AS packed
        FROM (
          -- The target is NULL where training never saw the label.
          SELECT [key], ordinal, split, 1 AS pos, "dbo".nn_scale(content, @scale) AS input, ('[' + "dbo".nn_numeral(known.id) + ']') AS targets
          FROM #record AS records
          LEFT JOIN "dbo".nn_version_label AS known ON known.version = @version AND known.label COLLATE Latin1_General_BIN2 + NCHAR(1) = records.answer COLLATE Latin1_General_BIN2 + NCHAR(1)
        ) AS examples
      ) AS dealt
    ) AS placed;
  END;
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
  SET ROWCOUNT 0;
  SET ANSI_NULL_DFLT_ON ON;
  SET ANSI_PADDING ON;
  SET ANSI_WARNINGS ON;
  SET ARITHABORT ON;
  SET CONCAT_NULL_YIELDS_NULL ON;
  SET NUMERIC_ROUNDABORT OFF;
  SET IMPLICIT_TRANSACTIONS OFF;
  IF @@TRANCOUNT > 0 EXEC "dbo".nn_refuse N'nn_train commits as it goes, so call it outside a transaction';
  IF @steps < 0 EXEC "dbo".nn_refuse N'steps must be 0 or more';
  DECLARE @parent INT = "dbo".nn_published(@model, NULL), @version INT, @resumed BIT = 1, @batches BIGINT, @total BIGINT, @done BIGINT, @left BIGINT;
  DECLARE @mean_loss FLOAT, @diverged_at BIGINT, @fault NVARCHAR(2000);
  CREATE TABLE #staged (split VARCHAR(10) COLLATE Latin1_General_BIN2, batch INT, i INT, input NVARCHAR(MAX) COLLATE Latin1_General_BIN2, targets VARCHAR(40) COLLATE Latin1_General_BIN2, PRIMARY KEY (split, batch, i));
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
      UPDATE "dbo".nn_version SET created_at = SYSDATETIMEOFFSET(), kept_epoch = NULL, step_limit = NULL, only_if_better = NULL WHERE version = @version;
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
      EXEC "dbo".nn_steps @version, @left, 2000, @mean_loss OUTPUT, @diverged_at OUTPUT;
      IF @diverged_at IS NOT NULL SET @fault = CONCAT(N'the loss diverged at step ', @diverged_at, N'. Try a lower lr');
      EXEC "dbo".nn_refuse @fault;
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
    IF @resumed = 0 AND @diverged_at IS NOT NULL EXEC "dbo".nn_sweep @model;
    EXEC "dbo".nn_lease @model, 0;
    THROW;
  END CATCH;
  EXEC "dbo".nn_lease @model, 0;
END;
GO

-- What earlier scripts made, and this one does not.
DROP PROCEDURE IF EXISTS "dbo".nn_read_batch;
DROP PROCEDURE IF EXISTS "dbo".nn_read_tokens;
DROP PROCEDURE IF EXISTS "dbo".nn_vector_examples;
DROP PROCEDURE IF EXISTS "dbo".nn_window_examples;
DROP FUNCTION IF EXISTS "dbo".nn_loss;
DROP FUNCTION IF EXISTS "dbo".nn_losses;
DROP FUNCTION IF EXISTS "dbo".nn_prediction;
GO

-- They also trained classifiers without storing how their column is read.
DECLARE @version INT, @scale FLOAT;
WHILE 1 = 1
BEGIN
  SET @version = (SELECT MIN(version) FROM "dbo".nn_version WHERE target_column IS NOT NULL AND target_type IS NULL);
  IF @version IS NULL BREAK;
  UPDATE "dbo".nn_version SET target_type = 'varchar' WHERE version = @version;
  SET @scale = (SELECT input_scale FROM "dbo".nn_version WHERE version = @version);
  DELETE FROM "dbo".nn_version_feature WHERE version = @version;
  DELETE FROM "dbo".nn_version_input WHERE version = @version;
  INSERT INTO "dbo".nn_version_feature
  SELECT @version, 1, input_column, 'vector', 'divided by its largest absolute value', 1, inputs, NULL
  FROM "dbo".nn_version AS v JOIN "dbo".nn_version_layer AS l ON l.version = v.version WHERE v.version = @version AND layer = 1;
  -- A vector's elements over its scale, after any other inputs. They have room to grow a millionfold.
  INSERT INTO "dbo".nn_version_input
  SELECT version, (SELECT count(*) FROM "dbo".nn_version_input WHERE version = @version) + k, feature, first + k,
         -1048576 * @scale, 1048576 * @scale, -1048576, 1048576, 0, 0
  FROM "dbo".nn_version_feature CROSS APPLY (SELECT n FROM "dbo".nn_range(0, width - 1)) AS elements (k)
  WHERE version = @version AND feature = 1;
END;
GO

DELETE FROM "dbo".nn_format;
INSERT INTO "dbo".nn_format VALUES (1, N'3fd13896-10d2-32d7-936d-97743c1a6d15');
GO

SET NOEXEC OFF;
GO
