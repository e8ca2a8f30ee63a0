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
    "version" INTEGER NULL,
    "previous" INTEGER NULL
  );
  CREATE CLUSTERED INDEX nn_name_key ON "dbo"."nn_name" (model);
END;

IF OBJECT_ID(N'"dbo"."nn_version"') IS NULL
BEGIN
  CREATE TABLE "dbo".nn_version (
    "version" INTEGER NOT NULL,
    "model" NVARCHAR(200) COLLATE Latin1_General_BIN2 NOT NULL,
    "origin" INTEGER NOT NULL,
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
    "audit_threshold" FLOAT NULL,
    "loss" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NOT NULL,
    "epochs" INTEGER NOT NULL,
    "examples" BIGINT NOT NULL,
    "steps" BIGINT NOT NULL,
    "prior_steps" BIGINT NOT NULL,
    "prior_epochs" INTEGER NOT NULL,
    "kept_epoch" INTEGER NULL,
    "encoding" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL,
    "batches" BIGINT NULL,
    "signature" BIGINT NULL,
    "target_mean" FLOAT NULL,
    "training_scale" FLOAT NULL,
    "threshold" FLOAT NULL,
    "threshold_class" INTEGER NULL,
    "band_starts" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL,
    "low_factors" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL,
    "high_factors" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL,
    "weights_from" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL,
    "novelty" FLOAT NULL,
    "parent" INTEGER NULL,
    "held_out" BIGINT NULL,
    "compared_rows" BIGINT NULL,
    "baseline_loss" FLOAT NULL,
    "compared_loss" FLOAT NULL
  );
  CREATE CLUSTERED INDEX nn_version_key ON "dbo"."nn_version" (version, model);
END;

IF OBJECT_ID(N'"dbo"."nn_version_option"') IS NULL
BEGIN
  CREATE TABLE "dbo".nn_version_option (
    "version" INTEGER NOT NULL,
    "name" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NOT NULL,
    "place" INTEGER NOT NULL,
    "value" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL
  );
  CREATE CLUSTERED INDEX nn_version_option_key ON "dbo"."nn_version_option" (version);
END;

IF OBJECT_ID(N'"dbo"."nn_version_layer"') IS NULL
BEGIN
  CREATE TABLE "dbo".nn_version_layer (
    "version" INTEGER NOT NULL,
    "layer" INTEGER NOT NULL,
    "kind" NVARCHAR(200) COLLATE Latin1_General_BIN2 NOT NULL,
    "dimension" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL,
    "size" INTEGER NULL
  );
  CREATE CLUSTERED INDEX nn_version_layer_key ON "dbo"."nn_version_layer" (version, layer);
END;

IF OBJECT_ID(N'"dbo"."nn_version_label"') IS NULL
BEGIN
  CREATE TABLE "dbo".nn_version_label (
    "version" INTEGER NOT NULL,
    "id" INTEGER NOT NULL,
    "label" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NOT NULL,
    "freq" BIGINT NOT NULL
  );
  CREATE CLUSTERED INDEX nn_version_label_key ON "dbo"."nn_version_label" (version, id);
END;

IF OBJECT_ID(N'"dbo"."nn_version_shape"') IS NULL
BEGIN
  CREATE TABLE "dbo".nn_version_shape (
    "version" INTEGER NOT NULL,
    "shape" NVARCHAR(200) COLLATE Latin1_General_BIN2 NOT NULL
  );
  CREATE CLUSTERED INDEX nn_version_shape_key ON "dbo"."nn_version_shape" (version, shape);
END;

IF OBJECT_ID(N'"dbo"."nn_version_user"') IS NULL
BEGIN
  CREATE TABLE "dbo".nn_version_user (
    "version" INTEGER NOT NULL,
    "user_digest" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NOT NULL,
    "novelty" FLOAT NULL,
    "threshold" FLOAT NULL,
    "roaming" FLOAT NULL
  );
  CREATE CLUSTERED INDEX nn_version_user_key ON "dbo"."nn_version_user" (version);
END;

IF OBJECT_ID(N'"dbo"."nn_version_access"') IS NULL
BEGIN
  CREATE TABLE "dbo".nn_version_access (
    "version" INTEGER NOT NULL,
    "access" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NOT NULL
  );
  CREATE CLUSTERED INDEX nn_version_access_key ON "dbo"."nn_version_access" (version);
END;

IF OBJECT_ID(N'"dbo"."nn_version_feature"') IS NULL
BEGIN
  CREATE TABLE "dbo".nn_version_feature (
    "version" INTEGER NOT NULL,
    "feature" INTEGER NOT NULL,
    "column_name" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NOT NULL,
    "kind" NVARCHAR(200) COLLATE Latin1_General_BIN2 NOT NULL,
    "reason" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NOT NULL,
    "first" INTEGER NOT NULL,
    "width" INTEGER NOT NULL,
    "categories" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL,
    "folded" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL,
    "spelling" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL,
    "salt" BIGINT NULL,
    "pieces" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL
  );
  CREATE CLUSTERED INDEX nn_version_feature_key ON "dbo"."nn_version_feature" (version, feature);
END;

IF OBJECT_ID(N'"dbo"."nn_version_input"') IS NULL
BEGIN
  CREATE TABLE "dbo".nn_version_input (
    "version" INTEGER NOT NULL,
    "j" INTEGER NOT NULL,
    "feature" INTEGER NOT NULL,
    "raw" INTEGER NOT NULL,
    "start" FLOAT NOT NULL,
    "stop" FLOAT NOT NULL,
    "low" FLOAT NOT NULL,
    "high" FLOAT NOT NULL,
    "blank" FLOAT NOT NULL,
    "typical" FLOAT NOT NULL,
    "role" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL,
    "statistic" INTEGER NULL,
    "other_raw" INTEGER NULL,
    "outcome" INTEGER NULL,
    "salt" BIGINT NULL,
    "entries" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL,
    "fold_entries" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL
  );
  CREATE CLUSTERED INDEX nn_version_input_key ON "dbo"."nn_version_input" (version, j);
END;

IF OBJECT_ID(N'"dbo"."nn_version_histogram"') IS NULL
BEGIN
  CREATE TABLE "dbo".nn_version_histogram (
    "version" INTEGER NOT NULL,
    "feature" INTEGER NOT NULL,
    "measure" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NOT NULL,
    "bucket" INTEGER NOT NULL,
    "n" BIGINT NOT NULL
  );
  CREATE CLUSTERED INDEX nn_version_histogram_key ON "dbo"."nn_version_histogram" (version, feature);
END;

IF OBJECT_ID(N'"dbo"."nn_version_score"') IS NULL
BEGIN
  CREATE TABLE "dbo".nn_version_score (
    "version" INTEGER NOT NULL,
    "target" INTEGER NOT NULL,
    "best" INTEGER NOT NULL,
    "score" FLOAT NOT NULL,
    "n" BIGINT NOT NULL
  );
  CREATE CLUSTERED INDEX nn_version_score_key ON "dbo"."nn_version_score" (version, target);
END;

IF OBJECT_ID(N'"dbo"."nn_version_epoch"') IS NULL
BEGIN
  CREATE TABLE "dbo".nn_version_epoch (
    "version" INTEGER NOT NULL,
    "epoch" INTEGER NOT NULL,
    "steps" BIGINT NOT NULL,
    "examples" BIGINT NOT NULL,
    "loss" FLOAT NOT NULL,
    "lr" FLOAT NOT NULL,
    "elapsed_ms" FLOAT NOT NULL,
    "validation_loss" FLOAT NULL,
    "validation_accuracy" FLOAT NULL,
    "test_loss" FLOAT NULL,
    "test_accuracy" FLOAT NULL,
    "validation_auc" FLOAT NULL,
    "validation_rmse" FLOAT NULL,
    "test_auc" FLOAT NULL,
    "test_rmse" FLOAT NULL,
    "validation_baseline_rmse" FLOAT NULL,
    "test_baseline_rmse" FLOAT NULL,
    "validation_z" FLOAT NULL,
    "test_z" FLOAT NULL,
    "table_rows" BIGINT NULL,
    "buffer_hits" BIGINT NULL,
    "buffer_reads" BIGINT NULL,
    "temp_bytes" BIGINT NULL
  );
  CREATE CLUSTERED INDEX nn_version_epoch_key ON "dbo"."nn_version_epoch" (version, epoch);
END;

IF OBJECT_ID(N'"dbo"."nn_version_loss"') IS NULL
BEGIN
  CREATE TABLE "dbo".nn_version_loss (
    "version" INTEGER NOT NULL,
    "step" BIGINT NOT NULL,
    "loss" FLOAT NOT NULL
  );
  CREATE CLUSTERED INDEX nn_version_loss_key ON "dbo"."nn_version_loss" (version);
END;

IF OBJECT_ID(N'"dbo"."nn_held_out"') IS NULL
BEGIN
  CREATE TABLE "dbo".nn_held_out (
    "version" INTEGER NOT NULL,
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

IF OBJECT_ID(N'"dbo"."nn_format"') IS NULL
BEGIN
  CREATE TABLE "dbo".nn_format (
    "format" INTEGER NOT NULL,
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
  row_variance FLOAT NOT NULL DEFAULT 0,
  ahead FLOAT NOT NULL DEFAULT 0,
  PRIMARY KEY (version, layer, parameter, i, j)
);

IF OBJECT_ID(N'"dbo".' + N'nn_checkpoint') IS NULL
CREATE TABLE "dbo".nn_checkpoint (
  version INT, layer INT, parameter VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT,
  value FLOAT NOT NULL DEFAULT 0,
  velocity FLOAT NOT NULL DEFAULT 0,
  mean FLOAT NOT NULL DEFAULT 0,
  variance FLOAT NOT NULL DEFAULT 0,
  row_variance FLOAT NOT NULL DEFAULT 0,
  ahead FLOAT NOT NULL DEFAULT 0,
  PRIMARY KEY (version, layer, parameter, i, j)
);

IF OBJECT_ID(N'"dbo".' + N'nn_version_id') IS NULL
CREATE SEQUENCE "dbo".nn_version_id AS INT START WITH 1;

-- 0, 1, 2 and so on, for as long as a side of a matrix can be.
IF OBJECT_ID(N'"dbo".' + N'nn_series') IS NULL
CREATE TABLE "dbo".nn_series (n INT PRIMARY KEY);
GO

IF EXISTS (SELECT 1 FROM "dbo".nn_format WHERE format > 2)
BEGIN
  RAISERROR ('these models were stored by a newer sqlgrad. Upgrade sqlgrad.', 16, 1);
  SET NOEXEC ON;
END;
GO

-- The columns that format 1 lacks.
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version"') AND name = N'encoding')
  ALTER TABLE "dbo"."nn_version" ADD "encoding" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version"') AND name = N'batches')
  ALTER TABLE "dbo"."nn_version" ADD "batches" BIGINT NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version"') AND name = N'signature')
  ALTER TABLE "dbo"."nn_version" ADD "signature" BIGINT NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version"') AND name = N'target_mean')
  ALTER TABLE "dbo"."nn_version" ADD "target_mean" FLOAT NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version"') AND name = N'training_scale')
  ALTER TABLE "dbo"."nn_version" ADD "training_scale" FLOAT NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version"') AND name = N'threshold')
  ALTER TABLE "dbo"."nn_version" ADD "threshold" FLOAT NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version"') AND name = N'threshold_class')
  ALTER TABLE "dbo"."nn_version" ADD "threshold_class" INTEGER NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version"') AND name = N'band_starts')
  ALTER TABLE "dbo"."nn_version" ADD "band_starts" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version"') AND name = N'low_factors')
  ALTER TABLE "dbo"."nn_version" ADD "low_factors" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version"') AND name = N'high_factors')
  ALTER TABLE "dbo"."nn_version" ADD "high_factors" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version"') AND name = N'weights_from')
  ALTER TABLE "dbo"."nn_version" ADD "weights_from" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version"') AND name = N'novelty')
  ALTER TABLE "dbo"."nn_version" ADD "novelty" FLOAT NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version"') AND name = N'parent')
  ALTER TABLE "dbo"."nn_version" ADD "parent" INTEGER NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version"') AND name = N'held_out')
  ALTER TABLE "dbo"."nn_version" ADD "held_out" BIGINT NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version"') AND name = N'compared_rows')
  ALTER TABLE "dbo"."nn_version" ADD "compared_rows" BIGINT NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version"') AND name = N'baseline_loss')
  ALTER TABLE "dbo"."nn_version" ADD "baseline_loss" FLOAT NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version"') AND name = N'compared_loss')
  ALTER TABLE "dbo"."nn_version" ADD "compared_loss" FLOAT NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version_layer"') AND name = N'dimension')
  ALTER TABLE "dbo"."nn_version_layer" ADD "dimension" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version_layer"') AND name = N'size')
  ALTER TABLE "dbo"."nn_version_layer" ADD "size" INTEGER NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version_feature"') AND name = N'folded')
  ALTER TABLE "dbo"."nn_version_feature" ADD "folded" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version_feature"') AND name = N'spelling')
  ALTER TABLE "dbo"."nn_version_feature" ADD "spelling" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version_feature"') AND name = N'salt')
  ALTER TABLE "dbo"."nn_version_feature" ADD "salt" BIGINT NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version_feature"') AND name = N'pieces')
  ALTER TABLE "dbo"."nn_version_feature" ADD "pieces" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version_input"') AND name = N'role')
  ALTER TABLE "dbo"."nn_version_input" ADD "role" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version_input"') AND name = N'statistic')
  ALTER TABLE "dbo"."nn_version_input" ADD "statistic" INTEGER NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version_input"') AND name = N'other_raw')
  ALTER TABLE "dbo"."nn_version_input" ADD "other_raw" INTEGER NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version_input"') AND name = N'outcome')
  ALTER TABLE "dbo"."nn_version_input" ADD "outcome" INTEGER NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version_input"') AND name = N'salt')
  ALTER TABLE "dbo"."nn_version_input" ADD "salt" BIGINT NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version_input"') AND name = N'entries')
  ALTER TABLE "dbo"."nn_version_input" ADD "entries" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version_input"') AND name = N'fold_entries')
  ALTER TABLE "dbo"."nn_version_input" ADD "fold_entries" NVARCHAR(MAX) COLLATE Latin1_General_BIN2 NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version_epoch"') AND name = N'validation_auc')
  ALTER TABLE "dbo"."nn_version_epoch" ADD "validation_auc" FLOAT NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version_epoch"') AND name = N'validation_rmse')
  ALTER TABLE "dbo"."nn_version_epoch" ADD "validation_rmse" FLOAT NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version_epoch"') AND name = N'test_auc')
  ALTER TABLE "dbo"."nn_version_epoch" ADD "test_auc" FLOAT NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version_epoch"') AND name = N'test_rmse')
  ALTER TABLE "dbo"."nn_version_epoch" ADD "test_rmse" FLOAT NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version_epoch"') AND name = N'validation_baseline_rmse')
  ALTER TABLE "dbo"."nn_version_epoch" ADD "validation_baseline_rmse" FLOAT NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version_epoch"') AND name = N'test_baseline_rmse')
  ALTER TABLE "dbo"."nn_version_epoch" ADD "test_baseline_rmse" FLOAT NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version_epoch"') AND name = N'validation_z')
  ALTER TABLE "dbo"."nn_version_epoch" ADD "validation_z" FLOAT NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version_epoch"') AND name = N'test_z')
  ALTER TABLE "dbo"."nn_version_epoch" ADD "test_z" FLOAT NULL;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version_tensor"') AND name = N'velocity')
  ALTER TABLE "dbo"."nn_version_tensor" ADD velocity FLOAT NOT NULL DEFAULT 0;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version_tensor"') AND name = N'mean')
  ALTER TABLE "dbo"."nn_version_tensor" ADD mean FLOAT NOT NULL DEFAULT 0;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version_tensor"') AND name = N'variance')
  ALTER TABLE "dbo"."nn_version_tensor" ADD variance FLOAT NOT NULL DEFAULT 0;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version_tensor"') AND name = N'row_variance')
  ALTER TABLE "dbo"."nn_version_tensor" ADD row_variance FLOAT NOT NULL DEFAULT 0;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_version_tensor"') AND name = N'ahead')
  ALTER TABLE "dbo"."nn_version_tensor" ADD ahead FLOAT NOT NULL DEFAULT 0;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_checkpoint"') AND name = N'velocity')
  ALTER TABLE "dbo"."nn_checkpoint" ADD velocity FLOAT NOT NULL DEFAULT 0;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_checkpoint"') AND name = N'mean')
  ALTER TABLE "dbo"."nn_checkpoint" ADD mean FLOAT NOT NULL DEFAULT 0;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_checkpoint"') AND name = N'variance')
  ALTER TABLE "dbo"."nn_checkpoint" ADD variance FLOAT NOT NULL DEFAULT 0;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_checkpoint"') AND name = N'row_variance')
  ALTER TABLE "dbo"."nn_checkpoint" ADD row_variance FLOAT NOT NULL DEFAULT 0;
IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID(N'"dbo"."nn_checkpoint"') AND name = N'ahead')
  ALTER TABLE "dbo"."nn_checkpoint" ADD ahead FLOAT NOT NULL DEFAULT 0;
GO

WITH digits (d) AS (SELECT d FROM (VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9), (10), (11)) AS listed (d))
INSERT INTO "dbo".nn_series
SELECT ((a.d * 12 + b.d) * 12 + c.d) * 12 + e.d FROM digits AS a, digits AS b, digits AS c, digits AS e
WHERE NOT EXISTS (SELECT 1 FROM "dbo".nn_series);
GO

-- SQL Server 2016 has CREATE OR ALTER, and Babelfish does not.
DROP PROCEDURE IF EXISTS "dbo".nn_create_language_model;
DROP PROCEDURE IF EXISTS "dbo".nn_create_model;
DROP PROCEDURE IF EXISTS "dbo".nn_create;
DROP PROCEDURE IF EXISTS "dbo".nn_train;
DROP PROCEDURE IF EXISTS "dbo".nn_prepare;
DROP PROCEDURE IF EXISTS "dbo".nn_give_up;
DROP PROCEDURE IF EXISTS "dbo".nn_steps_left;
DROP PROCEDURE IF EXISTS "dbo".nn_phase_publish;
DROP PROCEDURE IF EXISTS "dbo".nn_phase_epoch;
DROP PROCEDURE IF EXISTS "dbo".nn_phase_text;
DROP PROCEDURE IF EXISTS "dbo".nn_phase_labels;
DROP PROCEDURE IF EXISTS "dbo".nn_phase_plan;
DROP PROCEDURE IF EXISTS "dbo".nn_phase_open;
DROP PROCEDURE IF EXISTS "dbo".nn_phase_start;
DROP PROCEDURE IF EXISTS "dbo".nn_say;
DROP FUNCTION IF EXISTS "dbo".nn_option_value;
DROP FUNCTION IF EXISTS "dbo".nn_given_number;
DROP FUNCTION IF EXISTS "dbo".nn_given;
DROP PROCEDURE IF EXISTS "dbo".nn_steps;
DROP PROCEDURE IF EXISTS "dbo".nn_read_source;
DROP FUNCTION IF EXISTS "dbo".nn_text_expression;
DROP FUNCTION IF EXISTS "dbo".nn_column_type;
DROP PROCEDURE IF EXISTS "dbo".nn_drop_model;
DROP PROCEDURE IF EXISTS "dbo".nn_lease;
DROP FUNCTION IF EXISTS "dbo".nn_is_leased;
DROP FUNCTION IF EXISTS "dbo".nn_lock;
DROP PROCEDURE IF EXISTS "dbo".nn_check_name;
DROP FUNCTION IF EXISTS "dbo".nn_trace;
DROP FUNCTION IF EXISTS "dbo".nn_predict;
DROP FUNCTION IF EXISTS "dbo".nn_vector_input;
DROP FUNCTION IF EXISTS "dbo".nn_predict_row;
DROP FUNCTION IF EXISTS "dbo".nn_answer;
DROP FUNCTION IF EXISTS "dbo".nn_attribute;
DROP FUNCTION IF EXISTS "dbo".nn_inputs;
DROP FUNCTION IF EXISTS "dbo".nn_locate;
DROP FUNCTION IF EXISTS "dbo".nn_raw_numbers;
DROP FUNCTION IF EXISTS "dbo".nn_bag;
DROP FUNCTION IF EXISTS "dbo".nn_text_pieces;
DROP FUNCTION IF EXISTS "dbo".nn_look_up;
DROP FUNCTION IF EXISTS "dbo".nn_probe;
DROP FUNCTION IF EXISTS "dbo".nn_salted;
DROP FUNCTION IF EXISTS "dbo".nn_elements;
DROP FUNCTION IF EXISTS "dbo".nn_read_category;
DROP FUNCTION IF EXISTS "dbo".nn_place;
DROP FUNCTION IF EXISTS "dbo".nn_folded;
DROP FUNCTION IF EXISTS "dbo".nn_fold;
DROP FUNCTION IF EXISTS "dbo".nn_read_duration;
DROP FUNCTION IF EXISTS "dbo".nn_read_moment;
DROP FUNCTION IF EXISTS "dbo".nn_seconds;
DROP FUNCTION IF EXISTS "dbo".nn_read_number;
DROP FUNCTION IF EXISTS "dbo".nn_ungrouped;
DROP FUNCTION IF EXISTS "dbo".nn_float;
DROP FUNCTION IF EXISTS "dbo".nn_nines;
DROP FUNCTION IF EXISTS "dbo".nn_truth;
DROP FUNCTION IF EXISTS "dbo".nn_is_mark;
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
DROP FUNCTION IF EXISTS "dbo".nn_prediction_logistic;
DROP FUNCTION IF EXISTS "dbo".nn_losses_logistic;
DROP FUNCTION IF EXISTS "dbo".nn_prediction_rectified_interval;
DROP FUNCTION IF EXISTS "dbo".nn_losses_rectified_interval;
DROP FUNCTION IF EXISTS "dbo".nn_prediction_squared_interval;
DROP FUNCTION IF EXISTS "dbo".nn_losses_squared_interval;
DROP FUNCTION IF EXISTS "dbo".nn_prediction_rectified_error;
DROP FUNCTION IF EXISTS "dbo".nn_losses_rectified_error;
DROP FUNCTION IF EXISTS "dbo".nn_prediction_squared_error;
DROP FUNCTION IF EXISTS "dbo".nn_losses_squared_error;
DROP FUNCTION IF EXISTS "dbo".nn_prediction_padded_cross_entropy;
DROP FUNCTION IF EXISTS "dbo".nn_losses_padded_cross_entropy;
DROP FUNCTION IF EXISTS "dbo".nn_prediction_cross_entropy;
DROP FUNCTION IF EXISTS "dbo".nn_losses_cross_entropy;
DROP FUNCTION IF EXISTS "dbo".nn_loss_explain_logistic;
DROP FUNCTION IF EXISTS "dbo".nn_loss_logistic;
DROP FUNCTION IF EXISTS "dbo".nn_loss_explain_rectified_interval;
DROP FUNCTION IF EXISTS "dbo".nn_loss_rectified_interval;
DROP FUNCTION IF EXISTS "dbo".nn_loss_explain_squared_interval;
DROP FUNCTION IF EXISTS "dbo".nn_loss_squared_interval;
DROP FUNCTION IF EXISTS "dbo".nn_loss_explain_rectified_error;
DROP FUNCTION IF EXISTS "dbo".nn_loss_rectified_error;
DROP FUNCTION IF EXISTS "dbo".nn_loss_explain_squared_error;
DROP FUNCTION IF EXISTS "dbo".nn_loss_squared_error;
DROP FUNCTION IF EXISTS "dbo".nn_loss_explain_padded_cross_entropy;
DROP FUNCTION IF EXISTS "dbo".nn_loss_padded_cross_entropy;
DROP FUNCTION IF EXISTS "dbo".nn_loss_explain_cross_entropy;
DROP FUNCTION IF EXISTS "dbo".nn_loss_cross_entropy;
DROP FUNCTION IF EXISTS "dbo".nn_backward_embedding;
DROP FUNCTION IF EXISTS "dbo".nn_forward_embedding;
DROP FUNCTION IF EXISTS "dbo".nn_backward_dense_gelu_tanh;
DROP FUNCTION IF EXISTS "dbo".nn_forward_dense_gelu_tanh;
DROP FUNCTION IF EXISTS "dbo".nn_backward_dense_gelu;
DROP FUNCTION IF EXISTS "dbo".nn_forward_dense_gelu;
DROP FUNCTION IF EXISTS "dbo".nn_backward_dense_silu;
DROP FUNCTION IF EXISTS "dbo".nn_forward_dense_silu;
DROP FUNCTION IF EXISTS "dbo".nn_backward_dense_softplus;
DROP FUNCTION IF EXISTS "dbo".nn_forward_dense_softplus;
DROP FUNCTION IF EXISTS "dbo".nn_backward_dense_selu;
DROP FUNCTION IF EXISTS "dbo".nn_forward_dense_selu;
DROP FUNCTION IF EXISTS "dbo".nn_backward_dense_elu;
DROP FUNCTION IF EXISTS "dbo".nn_forward_dense_elu;
DROP FUNCTION IF EXISTS "dbo".nn_backward_dense_prelu;
DROP FUNCTION IF EXISTS "dbo".nn_forward_dense_prelu;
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
DROP VIEW IF EXISTS "dbo".nn_feature;
DROP VIEW IF EXISTS "dbo".nn_vocab;
DROP VIEW IF EXISTS "dbo".nn_weight;
DROP VIEW IF EXISTS "dbo".nn_neuron;
DROP VIEW IF EXISTS "dbo".nn_model;
DROP VIEW IF EXISTS "dbo".nn_model_version;
DROP VIEW IF EXISTS "dbo".nn_layer;
DROP VIEW IF EXISTS "dbo".nn_version_parameter;
DROP VIEW IF EXISTS "dbo".nn_version_recipe;
DROP VIEW IF EXISTS "dbo".nn_sized_layer;
DROP VIEW IF EXISTS "dbo".nn_column_kind;
DROP VIEW IF EXISTS "dbo".nn_limit;
DROP VIEW IF EXISTS "dbo".nn_option;
DROP VIEW IF EXISTS "dbo".nn_tensor_row;
DROP FUNCTION IF EXISTS "dbo".nn_spaced;
DROP FUNCTION IF EXISTS "dbo".nn_shape;
DROP FUNCTION IF EXISTS "dbo".nn_separated;
DROP FUNCTION IF EXISTS "dbo".nn_fingerprint;
DROP FUNCTION IF EXISTS "dbo".nn_digest;
DROP FUNCTION IF EXISTS "dbo".nn_draw;
DROP FUNCTION IF EXISTS "dbo".nn_random;
DROP FUNCTION IF EXISTS "dbo".nn_uniform;
DROP FUNCTION IF EXISTS "dbo".nn_sha256;
DROP FUNCTION IF EXISTS "dbo".nn_hex_text;
DROP FUNCTION IF EXISTS "dbo".nn_hash;
DROP FUNCTION IF EXISTS "dbo".nn_utf8;
DROP FUNCTION IF EXISTS "dbo".nn_decide;
DROP FUNCTION IF EXISTS "dbo".nn_best;
DROP FUNCTION IF EXISTS "dbo".nn_checked_vector;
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
DROP FUNCTION IF EXISTS "dbo".nn_formatted;
DROP FUNCTION IF EXISTS "dbo".nn_clamp;
DROP FUNCTION IF EXISTS "dbo".nn_outlasted;
DROP FUNCTION IF EXISTS "dbo".nn_published;
DROP FUNCTION IF EXISTS "dbo".nn_range;
DROP PROCEDURE IF EXISTS "dbo".nn_refuse;
DROP FUNCTION IF EXISTS "dbo".nn_fail;
DROP PROCEDURE IF EXISTS "dbo".nn_publish;
DROP PROCEDURE IF EXISTS "dbo".nn_sweep;
DROP PROCEDURE IF EXISTS "dbo".nn_end_epoch;
DROP PROCEDURE IF EXISTS "dbo".nn_fit_vectors;
DROP PROCEDURE IF EXISTS "dbo".nn_read_records;
DROP PROCEDURE IF EXISTS "dbo".nn_complete;
DROP PROCEDURE IF EXISTS "dbo".nn_check_recipe;
DROP PROCEDURE IF EXISTS "dbo".nn_within;
DROP FUNCTION IF EXISTS "dbo".nn_label_type;
DROP FUNCTION IF EXISTS "dbo".nn_sound;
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

CREATE FUNCTION "dbo".nn_clamp(@x FLOAT, @lowest FLOAT, @highest FLOAT) RETURNS FLOAT AS
BEGIN
  SET @x = CASE WHEN @x > @lowest THEN @x ELSE @lowest END;
  RETURN CASE WHEN @x > @highest THEN @highest ELSE @x END;
END;
GO

-- A number for people to read, with commas between its thousands. FORMAT would need the CLR.
CREATE FUNCTION "dbo".nn_formatted(@x FLOAT, @digits INT) RETURNS VARCHAR(60) AS
BEGIN
  DECLARE @text VARCHAR(60) = CAST(TRY_CAST(ROUND(@x, @digits) AS DECIMAL(38, 6)) AS VARCHAR(60));
  DECLARE @at INT = CHARINDEX('.', @text);
  SET @text = LEFT(@text, CASE @digits WHEN 0 THEN @at - 1 ELSE @at + @digits END);
  WHILE @at > CASE WHEN @x < 0 THEN 5 ELSE 4 END
  BEGIN
    SET @at -= 3;
    SET @text = STUFF(@text, @at, 0, ',');
  END;
  RETURN @text;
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

-- A vector over its scale.
CREATE FUNCTION "dbo".nn_checked_vector(@vector NVARCHAR(MAX), @width INT, @divisor FLOAT, @description NVARCHAR(800)) RETURNS NVARCHAR(MAX) AS
BEGIN
  IF COALESCE("dbo".nn_width(@vector), -1) <> @width OR "dbo".nn_magnitude(@vector, 0) > 1e300
    RETURN "dbo".nn_fail(CONCAT(@description, N' holds a vector that is not ', @width, N' finite numbers'));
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

-- The id of the predicted class. Of two, one may have a threshold.
CREATE FUNCTION "dbo".nn_decide(@probabilities NVARCHAR(MAX), @class INT, @threshold FLOAT) RETURNS INT AS
BEGIN
  IF @class IS NULL RETURN "dbo".nn_best(@probabilities);
  RETURN (SELECT CASE WHEN value >= @threshold THEN @class ELSE 1 - @class END FROM "dbo".nn_cells(@probabilities) WHERE j = @class);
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

-- Tells arrays apart. Other engines have other values.
CREATE FUNCTION "dbo".nn_fingerprint(@array NVARCHAR(MAX)) RETURNS BIGINT AS
BEGIN
  RETURN CAST(SUBSTRING(HASHBYTES('SHA2_256', @array), 1, 7) AS BIGINT);
END;
GO

-- The tokens are joined as one JSON string, which is then read. The separator is a JSON escape of six characters.
CREATE FUNCTION "dbo".nn_separated(@tokens NVARCHAR(MAX), @code NVARCHAR(5)) RETURNS NVARCHAR(MAX) AS
BEGIN
  DECLARE @joined NVARCHAR(MAX) = "dbo".nn_joined((
    SELECT NCHAR(92) + @code + "dbo".nn_escaped(content) AS c FROM "dbo".nn_members(@tokens) ORDER BY CAST(name AS INT) FOR XML PATH('')));
  RETURN "dbo".nn_unescaped(SUBSTRING(@joined, 7, 2000000000));
END;
GO

CREATE FUNCTION "dbo".nn_shape(@tokens NVARCHAR(MAX)) RETURNS VARCHAR(64) AS
BEGIN
  RETURN "dbo".nn_sha256("dbo".nn_separated(@tokens, N'u001f'));
END;
GO

CREATE FUNCTION "dbo".nn_spaced(@tokens NVARCHAR(MAX)) RETURNS NVARCHAR(MAX) AS
BEGIN
  RETURN "dbo".nn_separated(@tokens, N'u0020');
END;
GO

-- The published tensors as other engines store them: an array for each row of each slot.
CREATE VIEW "dbo".nn_tensor_row AS
SELECT r.version, layer, parameter, slot, i, "dbo".nn_array((
         SELECT ',' + "dbo".nn_numeral(x) AS c
         FROM "dbo".nn_version_tensor AS t
         CROSS APPLY (VALUES
           (N'sgd', N'value', t.value),
           (N'momentum', N'value', t.value),
           (N'momentum', N'velocity', t.velocity),
           (N'adam', N'value', t.value),
           (N'adam', N'mean', t.mean),
           (N'adam', N'variance', t.variance),
           (N'light_adam', N'value', t.value),
           (N'light_adam', N'mean', t.mean),
           (N'light_adam', N'row_variance', t.row_variance),
           (N'averaged_adam', N'value', t.value),
           (N'averaged_adam', N'mean', t.mean),
           (N'averaged_adam', N'row_variance', t.row_variance),
           (N'averaged_adam', N'ahead', t.ahead),
           (N'centred_adam', N'value', t.value),
           (N'centred_adam', N'row_variance', t.row_variance)
         ) AS cells (of_optimizer, of_slot, x)
         WHERE t.version = r.version AND t.layer = r.layer AND t.parameter = r.parameter AND t.i = r.i
           AND of_optimizer COLLATE Latin1_General_BIN2 = r.optimizer AND of_slot COLLATE Latin1_General_BIN2 = r.slot AND (j = 0 OR LEFT(r.slot, 4) <> 'row_')
         ORDER BY j FOR XML PATH(''))) AS elements
FROM (
  SELECT t.version, layer, parameter, i, o.value AS optimizer, CAST(slot AS VARCHAR(40)) COLLATE Latin1_General_BIN2 AS slot
  FROM "dbo".nn_version_tensor AS t
  JOIN "dbo".nn_version_option AS o ON o.version = t.version AND o.name = 'optimizer'
  CROSS APPLY (VALUES
    (N'sgd', N'value', t.value),
    (N'momentum', N'value', t.value),
    (N'momentum', N'velocity', t.velocity),
    (N'adam', N'value', t.value),
    (N'adam', N'mean', t.mean),
    (N'adam', N'variance', t.variance),
    (N'light_adam', N'value', t.value),
    (N'light_adam', N'mean', t.mean),
    (N'light_adam', N'row_variance', t.row_variance),
    (N'averaged_adam', N'value', t.value),
    (N'averaged_adam', N'mean', t.mean),
    (N'averaged_adam', N'row_variance', t.row_variance),
    (N'averaged_adam', N'ahead', t.ahead),
    (N'centred_adam', N'value', t.value),
    (N'centred_adam', N'row_variance', t.row_variance)
  ) AS slots (of_optimizer, slot, x)
  WHERE j = 0 AND of_optimizer COLLATE Latin1_General_BIN2 = o.value
) AS r;
GO

CREATE VIEW "dbo".nn_option AS
SELECT name COLLATE Latin1_General_BIN2 AS name, flag, type, sql_type, scope, resume, lowest, highest, choices COLLATE Latin1_General_BIN2 AS choices, requirement, limited, help FROM (VALUES
  (N'source', N'--from', N'source', N'VARCHAR', N'any', N'kept', NULL, NULL, NULL, N'', NULL, N'A table, a view, a query or a file.'),
  (N'target', N'--target', N'column', N'VARCHAR', N'any', N'once', NULL, NULL, NULL, N'', NULL, N'The column to predict.'),
  (N'features', N'--features', N'columns', N'VARCHAR', N'tables', N'once', NULL, NULL, NULL, N'', NULL, N'The columns to predict it from. Default: all of use.'),
  (N'exclude', N'--exclude', N'columns', N'VARCHAR', N'tables', N'once', NULL, NULL, NULL, N'', NULL, N'Columns to leave out.'),
  (N'kind', N'--kind', N'kinds', N'VARCHAR', N'tables', N'fixed', NULL, NULL, NULL, N'', NULL, N'What to take a column for: number, category, text or date.'),
  (N'task', N'--task', N'choice', N'VARCHAR', N'tables', N'once', NULL, NULL, N'|classify|regress|anomaly|', N'classify, regress or anomaly', NULL, N'Default: by the target''s values. anomaly takes no target.'),
  (N'positive', N'--positive', N'text', N'VARCHAR', N'tables', N'once', NULL, NULL, NULL, N'', NULL, N'The class whose precision and recall count.'),
  (N'threshold', N'--threshold', N'chance', N'VARCHAR', N'tables', N'kept', 1e-5, 0.99999e0, N'|f1|', N'from 0.00001 to 0.99999, or f1', NULL, N'Predict the positive class from this probability on; f1 chooses it.'),
  (N'interval', N'--interval', N'number', N'DOUBLE PRECISION', N'tables', N'kept', 0.5e0, 0.999e0, NULL, N'from 0.5 to 0.999', NULL, N'Give bounds that hold this share of a regressor''s targets.'),
  (N'keep_outliers', N'--keep-outliers', N'flag', N'BOOLEAN', N'tables', N'kept', NULL, NULL, NULL, N'', NULL, N'Learn from targets that are far from all others.'),
  (N'split_by', N'--split-by', N'column', N'VARCHAR', N'any', N'kept', NULL, NULL, NULL, N'', NULL, N'Hold out the rows with its latest values.'),
  (N'text', N'--text', N'column', N'VARCHAR', N'any', N'once', NULL, NULL, NULL, N'', NULL, N'The column of text to model.'),
  (N'arch', N'--arch', N'choice', N'VARCHAR', N'language', N'fixed', NULL, NULL, N'|window|transformer|', N'window or transformer', NULL, N'The kind of language model.'),
  (N'layers', N'--layers', N'whole', N'INTEGER', N'transformer', N'fixed', 1e0, 1e19, NULL, N'1 or more', N'blocks', N'A transformer''s blocks.'),
  (N'heads', N'--heads', N'whole', N'INTEGER', N'transformer', N'fixed', 1e0, 1e19, NULL, N'1 or more', NULL, N'Attention heads in each block.'),
  (N'context', N'--context', N'whole', N'INTEGER', N'language', N'fixed', 1e0, 1e19, NULL, N'1 or more', N'context', N'How many tokens it looks back.'),
  (N'embedding', N'--embedding', N'whole', N'INTEGER', N'language', N'fixed', 1e0, 1e19, NULL, N'1 or more', N'width', N'The width of a token''s vector.'),
  (N'min_count', N'--min-count', N'whole', N'INTEGER', N'language', N'fixed', 1e0, 1e19, NULL, N'1 or more', NULL, N'Rarer tokens become <unk>.'),
  (N'tokenizer', N'--tokenizer', N'choice', N'VARCHAR', N'language', N'once', NULL, NULL, N'|sql|word|char|', N'sql, word or char', NULL, N'How text is cut into tokens.'),
  (N'keep_literals', N'--keep-literals', N'flag', N'BOOLEAN', N'language', N'once', NULL, NULL, NULL, N'', NULL, N'Learn strings and numbers, which it can then repeat.'),
  (N'hidden', N'--hidden', N'sizes', N'INTEGER', N'any', N'fixed', 1e0, 1e19, NULL, N'1 or more', N'width', N'The hidden layers, such as 128,64; or none.'),
  (N'activation', N'--activation', N'choice', N'VARCHAR', N'any', N'fixed', NULL, NULL, N'|relu|tanh|sigmoid|none|prelu|elu|selu|softplus|silu|gelu|gelu_tanh|', N'relu, tanh, sigmoid, none, prelu, elu, selu, softplus, silu, gelu or gelu_tanh', NULL, N'That of the hidden layers.'),
  (N'epochs', N'--epochs', N'whole', N'INTEGER', N'any', N'once', 1e0, 1e19, NULL, N'1 or more', NULL, N'Passes over the data.'),
  (N'steps', N'--steps', N'whole', N'BIGINT', N'any', N'unfinished', 0e0, 1e19, NULL, N'0 or more', NULL, N'Stop after this many; 0 only initialises.'),
  (N'patience', N'--patience', N'whole', N'INTEGER', N'tables', N'unfinished', 1e0, 1e19, NULL, N'1 or more', NULL, N'Stop after this many epochs without a gain.'),
  (N'batch', N'--batch', N'whole', N'INTEGER', N'any', N'kept', 1e0, 1e19, NULL, N'1 or more', NULL, N'Examples in a step.'),
  (N'lr', N'--lr', N'number', N'DOUBLE PRECISION', N'any', N'kept', 1e-300, 1e30, NULL, N'a number above 0', NULL, N'The learning rate.'),
  (N'optimizer', N'--optimizer', N'choice', N'VARCHAR', N'any', N'fixed', NULL, NULL, N'|sgd|momentum|adam|light_adam|averaged_adam|centred_adam|', N'sgd, momentum, adam, light_adam, averaged_adam or centred_adam', NULL, N'How a gradient moves the weights.'),
  (N'schedule', N'--schedule', N'choice', N'VARCHAR', N'any', N'kept', NULL, NULL, N'|constant|linear|warm|', N'constant, linear or warm', NULL, N'How the learning rate changes.'),
  (N'weight_decay', N'--weight-decay', N'number', N'DOUBLE PRECISION', N'any', N'kept', 0e0, 1e30, NULL, N'0 or more', NULL, N'How strongly weights are pulled to 0.'),
  (N'negatives', N'--negatives', N'whole', N'INTEGER', N'language', N'kept', 0e0, 1e19, NULL, N'0 or more', NULL, N'Train each step on its own tokens and about this many others; 0 for all.'),
  (N'workers', N'--workers', N'whole', N'INTEGER', N'any', N'unfinished', 1e0, 1e19, NULL, N'1 or more', N'workers', N'The most that share a step. Default: the database''s setting.'),
  (N'seed', N'--seed', N'whole', N'BIGINT', N'any', N'fixed', NULL, NULL, NULL, N'', NULL, N'Fixes the first weights, the split and the batches.'),
  (N'no_shuffle', N'--no-shuffle', N'flag', N'BOOLEAN', N'any', N'kept', NULL, NULL, NULL, N'', NULL, N'Take the rows in the order of their key.'),
  (N'validation', N'--validation', N'number', N'DOUBLE PRECISION', N'any', N'kept', 0e0, 0.999999999e0, NULL, N'at least 0 and below 1', NULL, N'The share to hold out.'),
  (N'test', N'--test', N'source', N'VARCHAR', N'any', N'unfinished', NULL, NULL, NULL, N'', NULL, N'More rows to score after each epoch.'),
  (N'replace', N'--replace', N'flag', N'BOOLEAN', N'any', N'once', NULL, NULL, NULL, N'', NULL, N'Take the name of an existing model, once this one is complete.'),
  (N'only_if_better', N'--only-if-better', N'flag', N'BOOLEAN', N'any', N'unfinished', NULL, NULL, NULL, N'', NULL, N'Take it only if this one does better on held-out rows.'),
  (N'resume', N'--resume', N'flag', N'BOOLEAN', N'any', N'once', NULL, NULL, NULL, N'', NULL, N'Go on with an interrupted run, or with a model given more --epochs.'),
  (N'create', N'create', N'flag', N'BOOLEAN', N'routine', N'once', NULL, NULL, NULL, N'', NULL, N'create'),
  (N'inputs', N'input_dim', N'whole', N'INTEGER', N'routine', N'fixed', 1e0, 1e19, NULL, N'1 or more', N'width', N'input_dim'),
  (N'classes', N'the last of layer_sizes', N'whole', N'INTEGER', N'routine', N'once', 1e0, 1e19, NULL, N'1 or more', N'classes', N'the last of layer_sizes'),
  (N'more_epochs', N'epochs', N'whole', N'INTEGER', N'routine', N'once', 1e0, 1e19, NULL, N'1 or more', NULL, N'epochs'),
  (N'by_steps', N'steps alone', N'flag', N'BOOLEAN', N'routine', N'once', NULL, NULL, NULL, N'', NULL, N'steps alone'),
  (N'more_steps', N'steps', N'whole', N'BIGINT', N'routine', N'once', 0e0, 1e19, NULL, N'0 or more', NULL, N'steps'),
  (N'new_input', N'input_column', N'column', N'VARCHAR', N'routine', N'once', NULL, NULL, NULL, N'', NULL, N'input_column'),
  (N'new_target', N'label_column', N'column', N'VARCHAR', N'routine', N'once', NULL, NULL, NULL, N'', NULL, N'label_column'),
  (N'token_boost', N'token_boost', N'number', N'DOUBLE PRECISION', N'routine', N'kept', 0e0, 1e30, NULL, N'0 or more', NULL, N'token_boost'),
  (N'shares', N'shares', N'whole', N'INTEGER', N'routine', N'once', 1e0, 1e19, NULL, N'1 or more', N'workers', N'shares'),
  (N'staged_batches', N'staged_batches', N'whole', N'BIGINT', N'routine', N'once', 1e0, 1e19, NULL, N'1 or more', NULL, N'staged_batches')
) AS options (name, flag, type, sql_type, scope, resume, lowest, highest, choices, requirement, limited, help);
GO

CREATE VIEW "dbo".nn_limit AS
SELECT name COLLATE Latin1_General_BIN2 AS name, things, most FROM (VALUES
  (N'width', N'inputs or units in a layer', 16000),
  (N'layers', N'hidden layers', 32),
  (N'blocks', N'transformer blocks', 12),
  (N'parameters', N'parameters', 20000000),
  (N'columns', N'columns', 1000),
  (N'classes', N'classes', 1000),
  (N'vocabulary', N'tokens in a vocabulary', 16000),
  (N'context', N'tokens of context', 1024),
  (N'batch', N'rows in a batch', 16000),
  (N'distributed_batch', N'rows in a batch', 1000000),
  (N'activations', N'values in one layer of a batch', 50000000),
  (N'workers', N'workers', 64),
  (N'text', N'characters in a text', 10000000),
  (N'onnx', N'bytes of ONNX', 200000000)
) AS limits (name, things, most);
GO

CREATE VIEW "dbo".nn_column_kind AS
SELECT kind COLLATE Latin1_General_BIN2 AS kind, place, native_type, fit, parts FROM (VALUES
  (N'number', 0, N'number', N'bins', 1),
  (N'category', 1, NULL, N'one_hot', 1),
  (N'moment', 2, N'moment', N'bins', 4),
  (N'duration', 3, NULL, N'bins', 1),
  (N'text', 4, NULL, N'bins', 1)
) AS kinds (kind, place, native_type, fit, parts);
GO

CREATE VIEW "dbo".nn_sized_layer AS
SELECT version, layer, kind,
  max(CASE dimension WHEN N'inputs' THEN size END) AS inputs,
  max(CASE dimension WHEN N'units' THEN size END) AS units,
  max(CASE dimension WHEN N'tokens' THEN size END) AS tokens,
  max(CASE dimension WHEN N'head_width' THEN size END) AS head_width,
  max(CASE dimension WHEN N'heads' THEN size END) AS heads,
  max(CASE dimension WHEN N'hidden' THEN size END) AS hidden,
  max(CASE dimension WHEN N'piece_width' THEN size END) AS piece_width
FROM "dbo".nn_version_layer GROUP BY version, layer, kind;
GO

CREATE VIEW "dbo".nn_version_recipe AS
SELECT version,
       max(CASE name WHEN 'optimizer' THEN value END) AS optimizer,
       max(CAST(CASE name WHEN 'lr' THEN value END AS FLOAT)) AS lr,
       max(CASE name WHEN 'schedule' THEN value END) AS schedule,
       max(CAST(CASE name WHEN 'weight_decay' THEN value END AS FLOAT)) AS weight_decay,
       max(CAST(CASE name WHEN 'batch' THEN value END AS INTEGER)) AS batch,
       max(CAST(CASE name WHEN 'seed' THEN value END AS BIGINT)) AS seed,
       CASE max(CASE name WHEN 'no_shuffle' THEN value END) WHEN 'true' THEN CAST(0 AS BIT) ELSE CAST(1 AS BIT) END AS shuffle,
       coalesce(max(CAST(CASE name WHEN 'token_boost' THEN value END AS FLOAT)), 1) AS token_boost,
       max(CAST(CASE name WHEN 'interval' THEN value END AS FLOAT)) AS coverage,
       coalesce(max(CAST(CASE name WHEN 'negatives' THEN value END AS INTEGER)), 0) AS negatives,
       coalesce(max(CAST(CASE name WHEN 'shares' THEN value END AS INTEGER)), 1) AS shares,
       max(CAST(CASE name WHEN 'staged_batches' THEN value END AS BIGINT)) AS staged_batches
FROM "dbo".nn_version_option GROUP BY version;
GO

CREATE VIEW "dbo".nn_version_parameter AS
SELECT version, layer, parameter COLLATE Latin1_General_BIN2 AS parameter, height, width, mean, sqrt(CAST(gain AS FLOAT) / width) AS deviation,
       CASE WHEN layer = 0 THEN parameter ELSE concat('layer', layer, '.', parameter) END COLLATE Latin1_General_BIN2 AS tensor
FROM "dbo".nn_sized_layer CROSS APPLY (VALUES
  (N'dense_relu', N'weight', units, inputs, 0, 2e0),
  (N'dense_relu', N'bias', units, 1, 0, 0e0),
  (N'dense_tanh', N'weight', units, inputs, 0, 2e0),
  (N'dense_tanh', N'bias', units, 1, 0, 0e0),
  (N'dense_sigmoid', N'weight', units, inputs, 0, 2e0),
  (N'dense_sigmoid', N'bias', units, 1, 0, 0e0),
  (N'dense', N'weight', units, inputs, 0, 2e0),
  (N'dense', N'bias', units, 1, 0, 0e0),
  (N'dense_prelu', N'weight', units, inputs, 0, 2e0),
  (N'dense_prelu', N'bias', units, 1, 0, 0e0),
  (N'dense_prelu', N'slope', units, 1, 0, 0e0),
  (N'dense_elu', N'weight', units, inputs, 0, 2e0),
  (N'dense_elu', N'bias', units, 1, 0, 0e0),
  (N'dense_selu', N'weight', units, inputs, 0, 2e0),
  (N'dense_selu', N'bias', units, 1, 0, 0e0),
  (N'dense_softplus', N'weight', units, inputs, 0, 2e0),
  (N'dense_softplus', N'bias', units, 1, 0, 0e0),
  (N'dense_silu', N'weight', units, inputs, 0, 2e0),
  (N'dense_silu', N'bias', units, 1, 0, 0e0),
  (N'dense_gelu', N'weight', units, inputs, 0, 2e0),
  (N'dense_gelu', N'bias', units, 1, 0, 0e0),
  (N'dense_gelu_tanh', N'weight', units, inputs, 0, 2e0),
  (N'dense_gelu_tanh', N'bias', units, 1, 0, 0e0),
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
  (N'layer_norm', N'shift', inputs, 1, 0, 0e0),
  (N'embedding_bag', N'embedding', tokens, piece_width, 0, 0e0)
) AS declared (of_kind, parameter, height, width, mean, gain)
WHERE kind = of_kind COLLATE Latin1_General_BIN2;
GO

CREATE VIEW "dbo".nn_layer AS
SELECT model, layer, kind, inputs, units, heads,
       (SELECT CAST(sum(CAST(height AS BIGINT) * width) AS BIGINT) FROM "dbo".nn_version_parameter AS p WHERE p.version = l.version AND p.layer = l.layer) AS parameters
FROM "dbo".nn_name AS n JOIN "dbo".nn_sized_layer AS l ON l.version = n.version;
GO

CREATE VIEW "dbo".nn_model_version AS
SELECT v.model, v.version, CASE v.version WHEN n.version THEN 'published' WHEN previous THEN 'previous' ELSE 'unfinished' END AS state, task,
       ("dbo".nn_joined((
         SELECT CASE layer WHEN 0 THEN CONCAT(inputs, 'x', units) WHEN 1 THEN CONCAT(CASE WHEN task <> 'language' THEN inputs END, '-', units) ELSE CONCAT('-', units) END AS c
         FROM "dbo".nn_sized_layer WHERE version = v.version ORDER BY layer FOR XML PATH('')))) AS shape,
       (SELECT CAST(sum(CAST(height AS BIGINT) * width) AS BIGINT) FROM "dbo".nn_version_parameter WHERE version = v.version) AS parameters,
       input_column, target_column, input_scale, positive, tokenizer, loss, CAST(r.optimizer AS NVARCHAR(MAX)) AS optimizer, r.lr, CAST(r.schedule AS NVARCHAR(MAX)) AS schedule,
       r.weight_decay, r.batch, prior_epochs + epochs AS epochs, r.seed, r.shuffle, examples, steps, kept_epoch, created_at, validation_auc, validation_rmse,
       threshold, coverage
FROM "dbo".nn_name AS n
JOIN "dbo".nn_version AS v ON v.model COLLATE Latin1_General_BIN2 + NCHAR(1) = n.model COLLATE Latin1_General_BIN2 + NCHAR(1)
JOIN "dbo".nn_version_recipe AS r ON r.version = v.version
LEFT JOIN (SELECT version AS scored, epoch, validation_auc, validation_rmse FROM "dbo".nn_version_epoch) AS e ON scored = v.version AND epoch = kept_epoch;
GO

CREATE VIEW "dbo".nn_model AS
SELECT * FROM "dbo".nn_model_version WHERE state = 'published';
GO

CREATE VIEW "dbo".nn_neuron AS
SELECT model, w.layer, w.i AS neuron, elements AS weights, b.value AS bias
FROM "dbo".nn_name AS n
JOIN "dbo".nn_tensor_row AS w ON w.version = n.version AND w.parameter = 'weight' AND slot = 'value'
JOIN "dbo".nn_version_tensor AS b ON b.version = w.version AND b.layer = w.layer AND b.parameter = 'bias' AND b.i = w.i;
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

CREATE VIEW "dbo".nn_feature AS
SELECT model, feature, column_name, kind,
       (SELECT count(*) FROM "dbo".nn_version_input AS i WHERE i.version = f.version AND i.feature = f.feature) AS inputs,
       reason, categories
FROM "dbo".nn_name AS n JOIN "dbo".nn_version_feature AS f ON f.version = n.version;
GO

CREATE VIEW "dbo".nn_run AS
-- A model that is not yet published shows the epochs of the version in training.
SELECT n.model, epoch, e.steps, e.loss, elapsed_ms, e.examples, e.lr,
       validation_loss, validation_accuracy, test_loss, test_accuracy,
       table_rows, buffer_hits, buffer_reads, temp_bytes, validation_auc, validation_rmse, test_auc, test_rmse
FROM "dbo".nn_name AS n
JOIN "dbo".nn_version AS v ON v.model COLLATE Latin1_General_BIN2 + NCHAR(1) = n.model COLLATE Latin1_General_BIN2 + NCHAR(1) AND v.version = coalesce(n.version, v.version)
JOIN "dbo".nn_version_epoch AS e ON e.version = v.version;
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
CREATE FUNCTION "dbo".nn_prose_tokens(@text NVARCHAR(MAX), @by_word BIT, @folds BIT) RETURNS @tokens TABLE (pos INT, token NVARCHAR(MAX) COLLATE Latin1_General_BIN2) AS
BEGIN
  DECLARE @length INT = LEN(@text COLLATE Latin1_General_BIN2 + N'.') - 1, @at INT = 1, @stop INT, @pos INT = 0, @code INT, @chunk_stop INT = 0, @token NVARCHAR(MAX);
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
      SELECT @pos += 1, @token = SUBSTRING(@text COLLATE Latin1_General_BIN2, @at, @stop - @at);
      IF @folds = 1 AND @token COLLATE Latin1_General_BIN2 LIKE N'%[0-9]%' SET @token = N'<num>';
      IF @folds = 1 AND @at >= @chunk_stop
      BEGIN
        SET @chunk_stop = @at;
        WHILE "dbo".nn_class(UNICODE(SUBSTRING(@text COLLATE Latin1_General_BIN2, @chunk_stop, 1))) <> ' ' SET @chunk_stop += 1;
        IF (SUBSTRING(@text COLLATE Latin1_General_BIN2, @at, @chunk_stop - @at) LIKE '%_@_%' OR SUBSTRING(@text COLLATE Latin1_General_BIN2, @at, @chunk_stop - @at) LIKE '%://%' OR SUBSTRING(@text COLLATE Latin1_General_BIN2, @at, @chunk_stop - @at) LIKE '%www._%') SELECT @token = N'<address>', @stop = @chunk_stop;
      END;
      INSERT INTO @tokens VALUES (@pos, @token);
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
    INSERT INTO @tokens SELECT pos, token FROM "dbo".nn_prose_tokens(@text, CASE @tokenizer WHEN 'char' THEN 0 ELSE 1 END, CASE @tokenizer WHEN 'word' THEN 1 ELSE 0 END);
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
  IF @tokenizer LIKE 'word%' RETURN CASE WHEN @b IS NULL OR @c COLLATE Latin1_General_BIN2 IN (N',', N'.', N';', N':', N'!', N'?', N')') THEN N'' ELSE N' ' END + @c;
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

CREATE FUNCTION "dbo".nn_forward_dense_prelu(@given "dbo".nn_matrices READONLY, @batch INT, @inputs INT, @units INT, @tokens INT)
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

  -- positive_part = relu(sum)    [batch x units]
  DECLARE @positive_part TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @positive_part
  SELECT sum.i AS i, sum.j AS j, CASE WHEN sum.value > 0 THEN sum.value ELSE 0 END AS value
  FROM @sum AS sum
  OPTION (RECOMPILE);

  -- sum_shifted = sum - positive_part    [batch x units]
  DECLARE @sum_shifted TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @sum_shifted
  SELECT sum.i AS i, sum.j AS j, sum.value - positive_part.value AS value
  FROM @sum AS sum
  JOIN @positive_part AS positive_part ON positive_part.i = sum.i AND positive_part.j = sum.j
  OPTION (RECOMPILE);

  -- output = positive_part + sum_shifted * slope^T    [batch x units]
  WITH slope AS (SELECT i, j, value FROM @given WHERE name = N'slope')
  INSERT INTO @results
  SELECT N'output', i, j, value FROM (
    SELECT positive_part.i AS i, positive_part.j AS j, positive_part.value + sum_shifted.value * slope.value AS value
    FROM @positive_part AS positive_part
    JOIN @sum_shifted AS sum_shifted ON sum_shifted.i = positive_part.i AND sum_shifted.j = positive_part.j
    JOIN slope ON slope.i = positive_part.j
  ) AS cells
  OPTION (RECOMPILE);

  INSERT INTO @results
  SELECT N'positive_part', i, j, value FROM (
    SELECT positive_part.i AS i, positive_part.j AS j, positive_part.value AS value
    FROM @positive_part AS positive_part
  ) AS cells
  OPTION (RECOMPILE);

  -- saved3 = sum_shifted    [batch x units]
  INSERT INTO @results
  SELECT N'saved3', i, j, value FROM (
    SELECT sum_shifted.i AS i, sum_shifted.j AS j, sum_shifted.value AS value
    FROM @sum_shifted AS sum_shifted
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_backward_dense_prelu(@given "dbo".nn_matrices READONLY, @batch INT, @inputs INT, @units INT, @tokens INT, @wants_input_grad INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- output_grad_scaled = output_grad * slope^T    [batch x units]
  DECLARE @output_grad_scaled TABLE (i INT, j INT, value FLOAT);
  WITH output_grad AS (SELECT i, j, value FROM @given WHERE name = N'output_grad'),
       slope AS (SELECT i, j, value FROM @given WHERE name = N'slope')
  INSERT INTO @output_grad_scaled
  SELECT output_grad.i AS i, output_grad.j AS j, output_grad.value * slope.value AS value
  FROM output_grad
  JOIN slope ON slope.i = output_grad.j
  OPTION (RECOMPILE);

  -- sum_grad = output_grad_scaled + (output_grad + -output_grad_scaled) * (positive_part > 0)    [batch x units]
  DECLARE @sum_grad TABLE (i INT, j INT, value FLOAT);
  WITH output_grad AS (SELECT i, j, value FROM @given WHERE name = N'output_grad'),
       positive_part AS (SELECT i, j, value FROM @given WHERE name = N'positive_part')
  INSERT INTO @sum_grad
  SELECT output_grad_scaled.i AS i, output_grad_scaled.j AS j, output_grad_scaled.value + (output_grad.value + -output_grad_scaled.value) * CASE WHEN positive_part.value > 0e0 THEN 1e0 ELSE 0e0 END AS value
  FROM @output_grad_scaled AS output_grad_scaled
  JOIN output_grad ON output_grad.i = output_grad_scaled.i AND output_grad.j = output_grad_scaled.j
  JOIN positive_part ON positive_part.i = output_grad_scaled.i AND positive_part.j = output_grad_scaled.j
  OPTION (RECOMPILE);

  -- output_grad_scaled2 = output_grad * saved3    [batch x units]
  DECLARE @output_grad_scaled2 TABLE (i INT, j INT, value FLOAT);
  WITH output_grad AS (SELECT i, j, value FROM @given WHERE name = N'output_grad'),
       saved3 AS (SELECT i, j, value FROM @given WHERE name = N'saved3')
  INSERT INTO @output_grad_scaled2
  SELECT output_grad.i AS i, output_grad.j AS j, output_grad.value * saved3.value AS value
  FROM output_grad
  JOIN saved3 ON saved3.i = output_grad.i AND saved3.j = output_grad.j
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

  -- slope_grad = row_sum(output_grad_scaled2^T)    [units x 1]
  INSERT INTO @results
  SELECT N'slope_grad', i, j, value FROM (
    SELECT output_grad_scaled2.j AS i, 0 AS j, SUM(output_grad_scaled2.value) AS value FROM @output_grad_scaled2 AS output_grad_scaled2 GROUP BY output_grad_scaled2.j
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_forward_dense_elu(@given "dbo".nn_matrices READONLY, @batch INT, @inputs INT, @units INT, @tokens INT)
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

  -- positive_part = relu(sum)    [batch x units]
  DECLARE @positive_part TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @positive_part
  SELECT sum.i AS i, sum.j AS j, CASE WHEN sum.value > 0 THEN sum.value ELSE 0 END AS value
  FROM @sum AS sum
  OPTION (RECOMPILE);

  -- sum_shifted = sum - positive_part    [batch x units]
  DECLARE @sum_shifted TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @sum_shifted
  SELECT sum.i AS i, sum.j AS j, sum.value - positive_part.value AS value
  FROM @sum AS sum
  JOIN @positive_part AS positive_part ON positive_part.i = sum.i AND positive_part.j = sum.j
  OPTION (RECOMPILE);

  -- sum_exp = exp(sum_shifted)    [batch x units]
  DECLARE @sum_exp TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @sum_exp
  SELECT sum_shifted.i AS i, sum_shifted.j AS j, EXP(CASE WHEN sum_shifted.value < -110 THEN -110 ELSE sum_shifted.value END) AS value
  FROM @sum_shifted AS sum_shifted
  OPTION (RECOMPILE);

  -- output = positive_part + (sum_exp - 1)    [batch x units]
  INSERT INTO @results
  SELECT N'output', i, j, value FROM (
    SELECT positive_part.i AS i, positive_part.j AS j, positive_part.value + (sum_exp.value - 1e0) AS value
    FROM @positive_part AS positive_part
    JOIN @sum_exp AS sum_exp ON sum_exp.i = positive_part.i AND sum_exp.j = positive_part.j
  ) AS cells
  OPTION (RECOMPILE);

  INSERT INTO @results
  SELECT N'positive_part', i, j, value FROM (
    SELECT positive_part.i AS i, positive_part.j AS j, positive_part.value AS value
    FROM @positive_part AS positive_part
  ) AS cells
  OPTION (RECOMPILE);

  -- saved4 = sum_exp    [batch x units]
  INSERT INTO @results
  SELECT N'saved4', i, j, value FROM (
    SELECT sum_exp.i AS i, sum_exp.j AS j, sum_exp.value AS value
    FROM @sum_exp AS sum_exp
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_backward_dense_elu(@given "dbo".nn_matrices READONLY, @batch INT, @inputs INT, @units INT, @tokens INT, @wants_input_grad INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- output_grad_scaled = output_grad * saved4    [batch x units]
  DECLARE @output_grad_scaled TABLE (i INT, j INT, value FLOAT);
  WITH output_grad AS (SELECT i, j, value FROM @given WHERE name = N'output_grad'),
       saved4 AS (SELECT i, j, value FROM @given WHERE name = N'saved4')
  INSERT INTO @output_grad_scaled
  SELECT output_grad.i AS i, output_grad.j AS j, output_grad.value * saved4.value AS value
  FROM output_grad
  JOIN saved4 ON saved4.i = output_grad.i AND saved4.j = output_grad.j
  OPTION (RECOMPILE);

  -- sum_grad = output_grad_scaled + (output_grad + -output_grad_scaled) * (positive_part > 0)    [batch x units]
  DECLARE @sum_grad TABLE (i INT, j INT, value FLOAT);
  WITH output_grad AS (SELECT i, j, value FROM @given WHERE name = N'output_grad'),
       positive_part AS (SELECT i, j, value FROM @given WHERE name = N'positive_part')
  INSERT INTO @sum_grad
  SELECT output_grad_scaled.i AS i, output_grad_scaled.j AS j, output_grad_scaled.value + (output_grad.value + -output_grad_scaled.value) * CASE WHEN positive_part.value > 0e0 THEN 1e0 ELSE 0e0 END AS value
  FROM @output_grad_scaled AS output_grad_scaled
  JOIN output_grad ON output_grad.i = output_grad_scaled.i AND output_grad.j = output_grad_scaled.j
  JOIN positive_part ON positive_part.i = output_grad_scaled.i AND positive_part.j = output_grad_scaled.j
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

CREATE FUNCTION "dbo".nn_forward_dense_selu(@given "dbo".nn_matrices READONLY, @batch INT, @inputs INT, @units INT, @tokens INT)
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

  -- positive_part = relu(sum)    [batch x units]
  DECLARE @positive_part TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @positive_part
  SELECT sum.i AS i, sum.j AS j, CASE WHEN sum.value > 0 THEN sum.value ELSE 0 END AS value
  FROM @sum AS sum
  OPTION (RECOMPILE);

  -- sum_shifted = sum - positive_part    [batch x units]
  DECLARE @sum_shifted TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @sum_shifted
  SELECT sum.i AS i, sum.j AS j, sum.value - positive_part.value AS value
  FROM @sum AS sum
  JOIN @positive_part AS positive_part ON positive_part.i = sum.i AND positive_part.j = sum.j
  OPTION (RECOMPILE);

  -- sum_exp = exp(sum_shifted)    [batch x units]
  DECLARE @sum_exp TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @sum_exp
  SELECT sum_shifted.i AS i, sum_shifted.j AS j, EXP(CASE WHEN sum_shifted.value < -110 THEN -110 ELSE sum_shifted.value END) AS value
  FROM @sum_shifted AS sum_shifted
  OPTION (RECOMPILE);

  -- output = 1.0507009873554805 * (positive_part + 1.6732632423543772 * (sum_exp - 1))    [batch x units]
  INSERT INTO @results
  SELECT N'output', i, j, value FROM (
    SELECT positive_part.i AS i, positive_part.j AS j, 1.0507009873554805e0 * (positive_part.value + 1.6732632423543772e0 * (sum_exp.value - 1e0)) AS value
    FROM @positive_part AS positive_part
    JOIN @sum_exp AS sum_exp ON sum_exp.i = positive_part.i AND sum_exp.j = positive_part.j
  ) AS cells
  OPTION (RECOMPILE);

  INSERT INTO @results
  SELECT N'positive_part', i, j, value FROM (
    SELECT positive_part.i AS i, positive_part.j AS j, positive_part.value AS value
    FROM @positive_part AS positive_part
  ) AS cells
  OPTION (RECOMPILE);

  -- saved4 = sum_exp    [batch x units]
  INSERT INTO @results
  SELECT N'saved4', i, j, value FROM (
    SELECT sum_exp.i AS i, sum_exp.j AS j, sum_exp.value AS value
    FROM @sum_exp AS sum_exp
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_backward_dense_selu(@given "dbo".nn_matrices READONLY, @batch INT, @inputs INT, @units INT, @tokens INT, @wants_input_grad INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- output_grad_scaled = output_grad * 1.0507009873554805    [batch x units]
  DECLARE @output_grad_scaled TABLE (i INT, j INT, value FLOAT);
  WITH output_grad AS (SELECT i, j, value FROM @given WHERE name = N'output_grad')
  INSERT INTO @output_grad_scaled
  SELECT output_grad.i AS i, output_grad.j AS j, output_grad.value * 1.0507009873554805e0 AS value
  FROM output_grad
  OPTION (RECOMPILE);

  -- output_grad_scaled2 = output_grad_scaled * 1.6732632423543772 * saved4    [batch x units]
  DECLARE @output_grad_scaled2 TABLE (i INT, j INT, value FLOAT);
  WITH saved4 AS (SELECT i, j, value FROM @given WHERE name = N'saved4')
  INSERT INTO @output_grad_scaled2
  SELECT output_grad_scaled.i AS i, output_grad_scaled.j AS j, output_grad_scaled.value * 1.6732632423543772e0 * saved4.value AS value
  FROM @output_grad_scaled AS output_grad_scaled
  JOIN saved4 ON saved4.i = output_grad_scaled.i AND saved4.j = output_grad_scaled.j
  OPTION (RECOMPILE);

  -- sum_grad = output_grad_scaled2 + (output_grad_scaled + -output_grad_scaled2) * (positive_part > 0)    [batch x units]
  DECLARE @sum_grad TABLE (i INT, j INT, value FLOAT);
  WITH positive_part AS (SELECT i, j, value FROM @given WHERE name = N'positive_part')
  INSERT INTO @sum_grad
  SELECT output_grad_scaled2.i AS i, output_grad_scaled2.j AS j, output_grad_scaled2.value + (output_grad_scaled.value + -output_grad_scaled2.value) * CASE WHEN positive_part.value > 0e0 THEN 1e0 ELSE 0e0 END AS value
  FROM @output_grad_scaled2 AS output_grad_scaled2
  JOIN @output_grad_scaled AS output_grad_scaled ON output_grad_scaled.i = output_grad_scaled2.i AND output_grad_scaled.j = output_grad_scaled2.j
  JOIN positive_part ON positive_part.i = output_grad_scaled2.i AND positive_part.j = output_grad_scaled2.j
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

CREATE FUNCTION "dbo".nn_forward_dense_softplus(@given "dbo".nn_matrices READONLY, @batch INT, @inputs INT, @units INT, @tokens INT)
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

  -- positive_part = relu(sum)    [batch x units]
  DECLARE @positive_part TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @positive_part
  SELECT sum.i AS i, sum.j AS j, CASE WHEN sum.value > 0 THEN sum.value ELSE 0 END AS value
  FROM @sum AS sum
  OPTION (RECOMPILE);

  -- sum_shifted = sum - 2 * positive_part    [batch x units]
  DECLARE @sum_shifted TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @sum_shifted
  SELECT sum.i AS i, sum.j AS j, sum.value - 2e0 * positive_part.value AS value
  FROM @sum AS sum
  JOIN @positive_part AS positive_part ON positive_part.i = sum.i AND positive_part.j = sum.j
  OPTION (RECOMPILE);

  -- sum_exp = exp(sum_shifted)    [batch x units]
  DECLARE @sum_exp TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @sum_exp
  SELECT sum_shifted.i AS i, sum_shifted.j AS j, EXP(CASE WHEN sum_shifted.value < -110 THEN -110 ELSE sum_shifted.value END) AS value
  FROM @sum_shifted AS sum_shifted
  OPTION (RECOMPILE);

  -- sum_shifted2 = sum_exp + 1    [batch x units]
  DECLARE @sum_shifted2 TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @sum_shifted2
  SELECT sum_exp.i AS i, sum_exp.j AS j, sum_exp.value + 1e0 AS value
  FROM @sum_exp AS sum_exp
  OPTION (RECOMPILE);

  -- output = positive_part + log(sum_shifted2)    [batch x units]
  INSERT INTO @results
  SELECT N'output', i, j, value FROM (
    SELECT positive_part.i AS i, positive_part.j AS j, positive_part.value + LOG(CAST(sum_shifted2.value AS FLOAT)) AS value
    FROM @positive_part AS positive_part
    JOIN @sum_shifted2 AS sum_shifted2 ON sum_shifted2.i = positive_part.i AND sum_shifted2.j = positive_part.j
  ) AS cells
  OPTION (RECOMPILE);

  INSERT INTO @results
  SELECT N'positive_part', i, j, value FROM (
    SELECT positive_part.i AS i, positive_part.j AS j, positive_part.value AS value
    FROM @positive_part AS positive_part
  ) AS cells
  OPTION (RECOMPILE);

  -- saved5 = sum_exp    [batch x units]
  INSERT INTO @results
  SELECT N'saved5', i, j, value FROM (
    SELECT sum_exp.i AS i, sum_exp.j AS j, sum_exp.value AS value
    FROM @sum_exp AS sum_exp
  ) AS cells
  OPTION (RECOMPILE);

  -- saved6 = sum_shifted2    [batch x units]
  INSERT INTO @results
  SELECT N'saved6', i, j, value FROM (
    SELECT sum_shifted2.i AS i, sum_shifted2.j AS j, sum_shifted2.value AS value
    FROM @sum_shifted2 AS sum_shifted2
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_backward_dense_softplus(@given "dbo".nn_matrices READONLY, @batch INT, @inputs INT, @units INT, @tokens INT, @wants_input_grad INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- output_grad_scaled = output_grad / saved6 * saved5    [batch x units]
  DECLARE @output_grad_scaled TABLE (i INT, j INT, value FLOAT);
  WITH output_grad AS (SELECT i, j, value FROM @given WHERE name = N'output_grad'),
       saved6 AS (SELECT i, j, value FROM @given WHERE name = N'saved6'),
       saved5 AS (SELECT i, j, value FROM @given WHERE name = N'saved5')
  INSERT INTO @output_grad_scaled
  SELECT output_grad.i AS i, output_grad.j AS j, output_grad.value / saved6.value * saved5.value AS value
  FROM output_grad
  JOIN saved6 ON saved6.i = output_grad.i AND saved6.j = output_grad.j
  JOIN saved5 ON saved5.i = output_grad.i AND saved5.j = output_grad.j
  OPTION (RECOMPILE);

  -- sum_grad = output_grad_scaled + (output_grad + -output_grad_scaled * 2) * (positive_part > 0)    [batch x units]
  DECLARE @sum_grad TABLE (i INT, j INT, value FLOAT);
  WITH output_grad AS (SELECT i, j, value FROM @given WHERE name = N'output_grad'),
       positive_part AS (SELECT i, j, value FROM @given WHERE name = N'positive_part')
  INSERT INTO @sum_grad
  SELECT output_grad_scaled.i AS i, output_grad_scaled.j AS j, output_grad_scaled.value + (output_grad.value + -output_grad_scaled.value * 2e0) * CASE WHEN positive_part.value > 0e0 THEN 1e0 ELSE 0e0 END AS value
  FROM @output_grad_scaled AS output_grad_scaled
  JOIN output_grad ON output_grad.i = output_grad_scaled.i AND output_grad.j = output_grad_scaled.j
  JOIN positive_part ON positive_part.i = output_grad_scaled.i AND positive_part.j = output_grad_scaled.j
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

CREATE FUNCTION "dbo".nn_forward_dense_silu(@given "dbo".nn_matrices READONLY, @batch INT, @inputs INT, @units INT, @tokens INT)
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

  -- sum_scaled = 0.5 * sum    [batch x units]
  DECLARE @sum_scaled TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @sum_scaled
  SELECT sum.i AS i, sum.j AS j, 0.5e0 * sum.value AS value
  FROM @sum AS sum
  OPTION (RECOMPILE);

  -- tanh = tanh(sum_scaled)    [batch x units]
  DECLARE @tanh TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @tanh
  SELECT sum_scaled.i AS i, sum_scaled.j AS j, CASE WHEN ABS(sum_scaled.value) > 20 THEN SIGN(sum_scaled.value) ELSE 1 - 2 / (EXP(2 * (sum_scaled.value)) + 1) END AS value
  FROM @sum_scaled AS sum_scaled
  OPTION (RECOMPILE);

  -- tanh_shifted = 0.5 * tanh + 0.5    [batch x units]
  DECLARE @tanh_shifted TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @tanh_shifted
  SELECT tanh.i AS i, tanh.j AS j, 0.5e0 * tanh.value + 0.5e0 AS value
  FROM @tanh AS tanh
  OPTION (RECOMPILE);

  -- output = sum * tanh_shifted    [batch x units]
  INSERT INTO @results
  SELECT N'output', i, j, value FROM (
    SELECT sum.i AS i, sum.j AS j, sum.value * tanh_shifted.value AS value
    FROM @sum AS sum
    JOIN @tanh_shifted AS tanh_shifted ON tanh_shifted.i = sum.i AND tanh_shifted.j = sum.j
  ) AS cells
  OPTION (RECOMPILE);

  INSERT INTO @results
  SELECT N'sum', i, j, value FROM (
    SELECT sum.i AS i, sum.j AS j, sum.value AS value
    FROM @sum AS sum
  ) AS cells
  OPTION (RECOMPILE);

  INSERT INTO @results
  SELECT N'tanh', i, j, value FROM (
    SELECT tanh.i AS i, tanh.j AS j, tanh.value AS value
    FROM @tanh AS tanh
  ) AS cells
  OPTION (RECOMPILE);

  -- saved5 = tanh_shifted    [batch x units]
  INSERT INTO @results
  SELECT N'saved5', i, j, value FROM (
    SELECT tanh_shifted.i AS i, tanh_shifted.j AS j, tanh_shifted.value AS value
    FROM @tanh_shifted AS tanh_shifted
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_backward_dense_silu(@given "dbo".nn_matrices READONLY, @batch INT, @inputs INT, @units INT, @tokens INT, @wants_input_grad INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- sum_grad = output_grad * saved5 + output_grad * sum * 0.5 * (1 - tanh * tanh) * 0.5    [batch x units]
  DECLARE @sum_grad TABLE (i INT, j INT, value FLOAT);
  WITH output_grad AS (SELECT i, j, value FROM @given WHERE name = N'output_grad'),
       saved5 AS (SELECT i, j, value FROM @given WHERE name = N'saved5'),
       sum AS (SELECT i, j, value FROM @given WHERE name = N'sum'),
       tanh AS (SELECT i, j, value FROM @given WHERE name = N'tanh')
  INSERT INTO @sum_grad
  SELECT output_grad.i AS i, output_grad.j AS j, output_grad.value * saved5.value + output_grad.value * sum.value * 0.5e0 * (1e0 - tanh.value * tanh.value) * 0.5e0 AS value
  FROM output_grad
  JOIN saved5 ON saved5.i = output_grad.i AND saved5.j = output_grad.j
  JOIN sum ON sum.i = output_grad.i AND sum.j = output_grad.j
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

CREATE FUNCTION "dbo".nn_forward_dense_gelu(@given "dbo".nn_matrices READONLY, @batch INT, @inputs INT, @units INT, @tokens INT)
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

  -- sum_shifted = (sum > 6) - (-6 > sum)    [batch x units]
  DECLARE @sum_shifted TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @sum_shifted
  SELECT sum.i AS i, sum.j AS j, CASE WHEN sum.value > 6e0 THEN 1e0 ELSE 0e0 END - CASE WHEN (-6e0) > sum.value THEN 1e0 ELSE 0e0 END AS value
  FROM @sum AS sum
  OPTION (RECOMPILE);

  -- sum_shifted2 = 1 - sum_shifted * sum_shifted    [batch x units]
  DECLARE @sum_shifted2 TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @sum_shifted2
  SELECT sum_shifted.i AS i, sum_shifted.j AS j, 1e0 - sum_shifted.value * sum_shifted.value AS value
  FROM @sum_shifted AS sum_shifted
  OPTION (RECOMPILE);

  -- clipped = sum * sum_shifted2 + 6 * sum_shifted    [batch x units]
  DECLARE @clipped TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @clipped
  SELECT sum.i AS i, sum.j AS j, sum.value * sum_shifted2.value + 6e0 * sum_shifted.value AS value
  FROM @sum AS sum
  JOIN @sum_shifted2 AS sum_shifted2 ON sum_shifted2.i = sum.i AND sum_shifted2.j = sum.j
  JOIN @sum_shifted AS sum_shifted ON sum_shifted.i = sum.i AND sum_shifted.j = sum.j
  OPTION (RECOMPILE);

  -- clipped_square = clipped * clipped    [batch x units]
  DECLARE @clipped_square TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @clipped_square
  SELECT clipped.i AS i, clipped.j AS j, clipped.value * clipped.value AS value
  FROM @clipped AS clipped
  OPTION (RECOMPILE);

  -- clipped_square_shifted = 0.00000000180561697 * clipped_square + -0.000000133446434    [batch x units]
  DECLARE @clipped_square_shifted TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @clipped_square_shifted
  SELECT clipped_square.i AS i, clipped_square.j AS j, 1.80561697e-9 * clipped_square.value + (-1.33446434e-7) AS value
  FROM @clipped_square AS clipped_square
  OPTION (RECOMPILE);

  -- clipped_square_shifted2 = clipped_square_shifted * clipped_square + 0.00000396910986    [batch x units]
  DECLARE @clipped_square_shifted2 TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @clipped_square_shifted2
  SELECT clipped_square_shifted.i AS i, clipped_square_shifted.j AS j, clipped_square_shifted.value * clipped_square.value + 3.96910986e-6 AS value
  FROM @clipped_square_shifted AS clipped_square_shifted
  JOIN @clipped_square AS clipped_square ON clipped_square.i = clipped_square_shifted.i AND clipped_square.j = clipped_square_shifted.j
  OPTION (RECOMPILE);

  -- clipped_square_shifted3 = clipped_square_shifted2 * clipped_square + -0.0000552401614    [batch x units]
  DECLARE @clipped_square_shifted3 TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @clipped_square_shifted3
  SELECT clipped_square_shifted2.i AS i, clipped_square_shifted2.j AS j, clipped_square_shifted2.value * clipped_square.value + (-5.52401614e-5) AS value
  FROM @clipped_square_shifted2 AS clipped_square_shifted2
  JOIN @clipped_square AS clipped_square ON clipped_square.i = clipped_square_shifted2.i AND clipped_square.j = clipped_square_shifted2.j
  OPTION (RECOMPILE);

  -- clipped_square_shifted4 = clipped_square_shifted3 * clipped_square + -0.0000331299843    [batch x units]
  DECLARE @clipped_square_shifted4 TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @clipped_square_shifted4
  SELECT clipped_square_shifted3.i AS i, clipped_square_shifted3.j AS j, clipped_square_shifted3.value * clipped_square.value + (-3.31299843e-5) AS value
  FROM @clipped_square_shifted3 AS clipped_square_shifted3
  JOIN @clipped_square AS clipped_square ON clipped_square.i = clipped_square_shifted3.i AND clipped_square.j = clipped_square_shifted3.j
  OPTION (RECOMPILE);

  -- clipped_square_shifted5 = clipped_square_shifted4 * clipped_square + 0.0363342835    [batch x units]
  DECLARE @clipped_square_shifted5 TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @clipped_square_shifted5
  SELECT clipped_square_shifted4.i AS i, clipped_square_shifted4.j AS j, clipped_square_shifted4.value * clipped_square.value + 0.0363342835e0 AS value
  FROM @clipped_square_shifted4 AS clipped_square_shifted4
  JOIN @clipped_square AS clipped_square ON clipped_square.i = clipped_square_shifted4.i AND clipped_square.j = clipped_square_shifted4.j
  OPTION (RECOMPILE);

  -- clipped_square_shifted6 = clipped_square_shifted5 * clipped_square + 0.797884216    [batch x units]
  DECLARE @clipped_square_shifted6 TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @clipped_square_shifted6
  SELECT clipped_square_shifted5.i AS i, clipped_square_shifted5.j AS j, clipped_square_shifted5.value * clipped_square.value + 0.797884216e0 AS value
  FROM @clipped_square_shifted5 AS clipped_square_shifted5
  JOIN @clipped_square AS clipped_square ON clipped_square.i = clipped_square_shifted5.i AND clipped_square.j = clipped_square_shifted5.j
  OPTION (RECOMPILE);

  -- clipped_square_scaled = clipped_square_shifted6 * clipped    [batch x units]
  DECLARE @clipped_square_scaled TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @clipped_square_scaled
  SELECT clipped_square_shifted6.i AS i, clipped_square_shifted6.j AS j, clipped_square_shifted6.value * clipped.value AS value
  FROM @clipped_square_shifted6 AS clipped_square_shifted6
  JOIN @clipped AS clipped ON clipped.i = clipped_square_shifted6.i AND clipped.j = clipped_square_shifted6.j
  OPTION (RECOMPILE);

  -- tanh = tanh(clipped_square_scaled)    [batch x units]
  DECLARE @tanh TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @tanh
  SELECT clipped_square_scaled.i AS i, clipped_square_scaled.j AS j, CASE WHEN ABS(clipped_square_scaled.value) > 20 THEN SIGN(clipped_square_scaled.value) ELSE 1 - 2 / (EXP(2 * (clipped_square_scaled.value)) + 1) END AS value
  FROM @clipped_square_scaled AS clipped_square_scaled
  OPTION (RECOMPILE);

  -- tanh_shifted = 0.5 * tanh + 0.5    [batch x units]
  DECLARE @tanh_shifted TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @tanh_shifted
  SELECT tanh.i AS i, tanh.j AS j, 0.5e0 * tanh.value + 0.5e0 AS value
  FROM @tanh AS tanh
  OPTION (RECOMPILE);

  -- output = sum * tanh_shifted    [batch x units]
  INSERT INTO @results
  SELECT N'output', i, j, value FROM (
    SELECT sum.i AS i, sum.j AS j, sum.value * tanh_shifted.value AS value
    FROM @sum AS sum
    JOIN @tanh_shifted AS tanh_shifted ON tanh_shifted.i = sum.i AND tanh_shifted.j = sum.j
  ) AS cells
  OPTION (RECOMPILE);

  INSERT INTO @results
  SELECT N'sum', i, j, value FROM (
    SELECT sum.i AS i, sum.j AS j, sum.value AS value
    FROM @sum AS sum
  ) AS cells
  OPTION (RECOMPILE);

  -- saved7 = sum_shifted2    [batch x units]
  INSERT INTO @results
  SELECT N'saved7', i, j, value FROM (
    SELECT sum_shifted2.i AS i, sum_shifted2.j AS j, sum_shifted2.value AS value
    FROM @sum_shifted2 AS sum_shifted2
  ) AS cells
  OPTION (RECOMPILE);

  INSERT INTO @results
  SELECT N'clipped', i, j, value FROM (
    SELECT clipped.i AS i, clipped.j AS j, clipped.value AS value
    FROM @clipped AS clipped
  ) AS cells
  OPTION (RECOMPILE);

  INSERT INTO @results
  SELECT N'clipped_square', i, j, value FROM (
    SELECT clipped_square.i AS i, clipped_square.j AS j, clipped_square.value AS value
    FROM @clipped_square AS clipped_square
  ) AS cells
  OPTION (RECOMPILE);

  -- saved13 = clipped_square_shifted    [batch x units]
  INSERT INTO @results
  SELECT N'saved13', i, j, value FROM (
    SELECT clipped_square_shifted.i AS i, clipped_square_shifted.j AS j, clipped_square_shifted.value AS value
    FROM @clipped_square_shifted AS clipped_square_shifted
  ) AS cells
  OPTION (RECOMPILE);

  -- saved15 = clipped_square_shifted2    [batch x units]
  INSERT INTO @results
  SELECT N'saved15', i, j, value FROM (
    SELECT clipped_square_shifted2.i AS i, clipped_square_shifted2.j AS j, clipped_square_shifted2.value AS value
    FROM @clipped_square_shifted2 AS clipped_square_shifted2
  ) AS cells
  OPTION (RECOMPILE);

  -- saved17 = clipped_square_shifted3    [batch x units]
  INSERT INTO @results
  SELECT N'saved17', i, j, value FROM (
    SELECT clipped_square_shifted3.i AS i, clipped_square_shifted3.j AS j, clipped_square_shifted3.value AS value
    FROM @clipped_square_shifted3 AS clipped_square_shifted3
  ) AS cells
  OPTION (RECOMPILE);

  -- saved19 = clipped_square_shifted4    [batch x units]
  INSERT INTO @results
  SELECT N'saved19', i, j, value FROM (
    SELECT clipped_square_shifted4.i AS i, clipped_square_shifted4.j AS j, clipped_square_shifted4.value AS value
    FROM @clipped_square_shifted4 AS clipped_square_shifted4
  ) AS cells
  OPTION (RECOMPILE);

  -- saved21 = clipped_square_shifted5    [batch x units]
  INSERT INTO @results
  SELECT N'saved21', i, j, value FROM (
    SELECT clipped_square_shifted5.i AS i, clipped_square_shifted5.j AS j, clipped_square_shifted5.value AS value
    FROM @clipped_square_shifted5 AS clipped_square_shifted5
  ) AS cells
  OPTION (RECOMPILE);

  -- saved23 = clipped_square_shifted6    [batch x units]
  INSERT INTO @results
  SELECT N'saved23', i, j, value FROM (
    SELECT clipped_square_shifted6.i AS i, clipped_square_shifted6.j AS j, clipped_square_shifted6.value AS value
    FROM @clipped_square_shifted6 AS clipped_square_shifted6
  ) AS cells
  OPTION (RECOMPILE);

  INSERT INTO @results
  SELECT N'tanh', i, j, value FROM (
    SELECT tanh.i AS i, tanh.j AS j, tanh.value AS value
    FROM @tanh AS tanh
  ) AS cells
  OPTION (RECOMPILE);

  -- saved27 = tanh_shifted    [batch x units]
  INSERT INTO @results
  SELECT N'saved27', i, j, value FROM (
    SELECT tanh_shifted.i AS i, tanh_shifted.j AS j, tanh_shifted.value AS value
    FROM @tanh_shifted AS tanh_shifted
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_backward_dense_gelu(@given "dbo".nn_matrices READONLY, @batch INT, @inputs INT, @units INT, @tokens INT, @wants_input_grad INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- output_grad_scaled = output_grad * sum * 0.5 * (1 - tanh * tanh)    [batch x units]
  DECLARE @output_grad_scaled TABLE (i INT, j INT, value FLOAT);
  WITH output_grad AS (SELECT i, j, value FROM @given WHERE name = N'output_grad'),
       sum AS (SELECT i, j, value FROM @given WHERE name = N'sum'),
       tanh AS (SELECT i, j, value FROM @given WHERE name = N'tanh')
  INSERT INTO @output_grad_scaled
  SELECT output_grad.i AS i, output_grad.j AS j, output_grad.value * sum.value * 0.5e0 * (1e0 - tanh.value * tanh.value) AS value
  FROM output_grad
  JOIN sum ON sum.i = output_grad.i AND sum.j = output_grad.j
  JOIN tanh ON tanh.i = output_grad.i AND tanh.j = output_grad.j
  OPTION (RECOMPILE);

  -- output_grad_scaled2 = output_grad_scaled * clipped    [batch x units]
  DECLARE @output_grad_scaled2 TABLE (i INT, j INT, value FLOAT);
  WITH clipped AS (SELECT i, j, value FROM @given WHERE name = N'clipped')
  INSERT INTO @output_grad_scaled2
  SELECT output_grad_scaled.i AS i, output_grad_scaled.j AS j, output_grad_scaled.value * clipped.value AS value
  FROM @output_grad_scaled AS output_grad_scaled
  JOIN clipped ON clipped.i = output_grad_scaled.i AND clipped.j = output_grad_scaled.j
  OPTION (RECOMPILE);

  -- output_grad_scaled3 = output_grad_scaled2 * clipped_square    [batch x units]
  DECLARE @output_grad_scaled3 TABLE (i INT, j INT, value FLOAT);
  WITH clipped_square AS (SELECT i, j, value FROM @given WHERE name = N'clipped_square')
  INSERT INTO @output_grad_scaled3
  SELECT output_grad_scaled2.i AS i, output_grad_scaled2.j AS j, output_grad_scaled2.value * clipped_square.value AS value
  FROM @output_grad_scaled2 AS output_grad_scaled2
  JOIN clipped_square ON clipped_square.i = output_grad_scaled2.i AND clipped_square.j = output_grad_scaled2.j
  OPTION (RECOMPILE);

  -- output_grad_scaled4 = output_grad_scaled3 * clipped_square    [batch x units]
  DECLARE @output_grad_scaled4 TABLE (i INT, j INT, value FLOAT);
  WITH clipped_square AS (SELECT i, j, value FROM @given WHERE name = N'clipped_square')
  INSERT INTO @output_grad_scaled4
  SELECT output_grad_scaled3.i AS i, output_grad_scaled3.j AS j, output_grad_scaled3.value * clipped_square.value AS value
  FROM @output_grad_scaled3 AS output_grad_scaled3
  JOIN clipped_square ON clipped_square.i = output_grad_scaled3.i AND clipped_square.j = output_grad_scaled3.j
  OPTION (RECOMPILE);

  -- output_grad_scaled5 = output_grad_scaled4 * clipped_square    [batch x units]
  DECLARE @output_grad_scaled5 TABLE (i INT, j INT, value FLOAT);
  WITH clipped_square AS (SELECT i, j, value FROM @given WHERE name = N'clipped_square')
  INSERT INTO @output_grad_scaled5
  SELECT output_grad_scaled4.i AS i, output_grad_scaled4.j AS j, output_grad_scaled4.value * clipped_square.value AS value
  FROM @output_grad_scaled4 AS output_grad_scaled4
  JOIN clipped_square ON clipped_square.i = output_grad_scaled4.i AND clipped_square.j = output_grad_scaled4.j
  OPTION (RECOMPILE);

  -- output_grad_scaled6 = output_grad_scaled5 * clipped_square    [batch x units]
  DECLARE @output_grad_scaled6 TABLE (i INT, j INT, value FLOAT);
  WITH clipped_square AS (SELECT i, j, value FROM @given WHERE name = N'clipped_square')
  INSERT INTO @output_grad_scaled6
  SELECT output_grad_scaled5.i AS i, output_grad_scaled5.j AS j, output_grad_scaled5.value * clipped_square.value AS value
  FROM @output_grad_scaled5 AS output_grad_scaled5
  JOIN clipped_square ON clipped_square.i = output_grad_scaled5.i AND clipped_square.j = output_grad_scaled5.j
  OPTION (RECOMPILE);

  -- sum_grad = output_grad * saved27 + (output_grad_scaled * saved23 + 2 * ((output_grad_scaled2 * saved21 + output_grad_scaled3 * saved19 + output_grad_scaled4 * saved17 + output_grad_scaled5 * saved15 + output_grad_scaled6 * saved13 + output_grad_scaled6 * clipped_square * 0.00000000180561697) * clipped)) * saved7    [batch x units]
  DECLARE @sum_grad TABLE (i INT, j INT, value FLOAT);
  WITH output_grad AS (SELECT i, j, value FROM @given WHERE name = N'output_grad'),
       saved27 AS (SELECT i, j, value FROM @given WHERE name = N'saved27'),
       saved23 AS (SELECT i, j, value FROM @given WHERE name = N'saved23'),
       saved21 AS (SELECT i, j, value FROM @given WHERE name = N'saved21'),
       saved19 AS (SELECT i, j, value FROM @given WHERE name = N'saved19'),
       saved17 AS (SELECT i, j, value FROM @given WHERE name = N'saved17'),
       saved15 AS (SELECT i, j, value FROM @given WHERE name = N'saved15'),
       saved13 AS (SELECT i, j, value FROM @given WHERE name = N'saved13'),
       clipped_square AS (SELECT i, j, value FROM @given WHERE name = N'clipped_square'),
       clipped AS (SELECT i, j, value FROM @given WHERE name = N'clipped'),
       saved7 AS (SELECT i, j, value FROM @given WHERE name = N'saved7')
  INSERT INTO @sum_grad
  SELECT output_grad.i AS i, output_grad.j AS j, output_grad.value * saved27.value + (output_grad_scaled.value * saved23.value + 2e0 * ((output_grad_scaled2.value * saved21.value + output_grad_scaled3.value * saved19.value + output_grad_scaled4.value * saved17.value + output_grad_scaled5.value * saved15.value + output_grad_scaled6.value * saved13.value + output_grad_scaled6.value * clipped_square.value * 1.80561697e-9) * clipped.value)) * saved7.value AS value
  FROM output_grad
  JOIN saved27 ON saved27.i = output_grad.i AND saved27.j = output_grad.j
  JOIN @output_grad_scaled AS output_grad_scaled ON output_grad_scaled.i = output_grad.i AND output_grad_scaled.j = output_grad.j
  JOIN saved23 ON saved23.i = output_grad.i AND saved23.j = output_grad.j
  JOIN @output_grad_scaled2 AS output_grad_scaled2 ON output_grad_scaled2.i = output_grad.i AND output_grad_scaled2.j = output_grad.j
  JOIN saved21 ON saved21.i = output_grad.i AND saved21.j = output_grad.j
  JOIN @output_grad_scaled3 AS output_grad_scaled3 ON output_grad_scaled3.i = output_grad.i AND output_grad_scaled3.j = output_grad.j
  JOIN saved19 ON saved19.i = output_grad.i AND saved19.j = output_grad.j
  JOIN @output_grad_scaled4 AS output_grad_scaled4 ON output_grad_scaled4.i = output_grad.i AND output_grad_scaled4.j = output_grad.j
  JOIN saved17 ON saved17.i = output_grad.i AND saved17.j = output_grad.j
  JOIN @output_grad_scaled5 AS output_grad_scaled5 ON output_grad_scaled5.i = output_grad.i AND output_grad_scaled5.j = output_grad.j
  JOIN saved15 ON saved15.i = output_grad.i AND saved15.j = output_grad.j
  JOIN @output_grad_scaled6 AS output_grad_scaled6 ON output_grad_scaled6.i = output_grad.i AND output_grad_scaled6.j = output_grad.j
  JOIN saved13 ON saved13.i = output_grad.i AND saved13.j = output_grad.j
  JOIN clipped_square ON clipped_square.i = output_grad.i AND clipped_square.j = output_grad.j
  JOIN clipped ON clipped.i = output_grad.i AND clipped.j = output_grad.j
  JOIN saved7 ON saved7.i = output_grad.i AND saved7.j = output_grad.j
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

CREATE FUNCTION "dbo".nn_forward_dense_gelu_tanh(@given "dbo".nn_matrices READONLY, @batch INT, @inputs INT, @units INT, @tokens INT)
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

  -- sum_shifted = (sum > 6) - (-6 > sum)    [batch x units]
  DECLARE @sum_shifted TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @sum_shifted
  SELECT sum.i AS i, sum.j AS j, CASE WHEN sum.value > 6e0 THEN 1e0 ELSE 0e0 END - CASE WHEN (-6e0) > sum.value THEN 1e0 ELSE 0e0 END AS value
  FROM @sum AS sum
  OPTION (RECOMPILE);

  -- sum_shifted2 = 1 - sum_shifted * sum_shifted    [batch x units]
  DECLARE @sum_shifted2 TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @sum_shifted2
  SELECT sum_shifted.i AS i, sum_shifted.j AS j, 1e0 - sum_shifted.value * sum_shifted.value AS value
  FROM @sum_shifted AS sum_shifted
  OPTION (RECOMPILE);

  -- clipped = sum * sum_shifted2 + 6 * sum_shifted    [batch x units]
  DECLARE @clipped TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @clipped
  SELECT sum.i AS i, sum.j AS j, sum.value * sum_shifted2.value + 6e0 * sum_shifted.value AS value
  FROM @sum AS sum
  JOIN @sum_shifted2 AS sum_shifted2 ON sum_shifted2.i = sum.i AND sum_shifted2.j = sum.j
  JOIN @sum_shifted AS sum_shifted ON sum_shifted.i = sum.i AND sum_shifted.j = sum.j
  OPTION (RECOMPILE);

  -- clipped_shifted = 0.035677408136300125 * (clipped * clipped) + 0.7978845608028654    [batch x units]
  DECLARE @clipped_shifted TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @clipped_shifted
  SELECT clipped.i AS i, clipped.j AS j, 0.035677408136300125e0 * (clipped.value * clipped.value) + 0.7978845608028654e0 AS value
  FROM @clipped AS clipped
  OPTION (RECOMPILE);

  -- clipped_scaled = clipped_shifted * clipped    [batch x units]
  DECLARE @clipped_scaled TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @clipped_scaled
  SELECT clipped_shifted.i AS i, clipped_shifted.j AS j, clipped_shifted.value * clipped.value AS value
  FROM @clipped_shifted AS clipped_shifted
  JOIN @clipped AS clipped ON clipped.i = clipped_shifted.i AND clipped.j = clipped_shifted.j
  OPTION (RECOMPILE);

  -- tanh = tanh(clipped_scaled)    [batch x units]
  DECLARE @tanh TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @tanh
  SELECT clipped_scaled.i AS i, clipped_scaled.j AS j, CASE WHEN ABS(clipped_scaled.value) > 20 THEN SIGN(clipped_scaled.value) ELSE 1 - 2 / (EXP(2 * (clipped_scaled.value)) + 1) END AS value
  FROM @clipped_scaled AS clipped_scaled
  OPTION (RECOMPILE);

  -- tanh_shifted = 0.5 * tanh + 0.5    [batch x units]
  DECLARE @tanh_shifted TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @tanh_shifted
  SELECT tanh.i AS i, tanh.j AS j, 0.5e0 * tanh.value + 0.5e0 AS value
  FROM @tanh AS tanh
  OPTION (RECOMPILE);

  -- output = sum * tanh_shifted    [batch x units]
  INSERT INTO @results
  SELECT N'output', i, j, value FROM (
    SELECT sum.i AS i, sum.j AS j, sum.value * tanh_shifted.value AS value
    FROM @sum AS sum
    JOIN @tanh_shifted AS tanh_shifted ON tanh_shifted.i = sum.i AND tanh_shifted.j = sum.j
  ) AS cells
  OPTION (RECOMPILE);

  INSERT INTO @results
  SELECT N'sum', i, j, value FROM (
    SELECT sum.i AS i, sum.j AS j, sum.value AS value
    FROM @sum AS sum
  ) AS cells
  OPTION (RECOMPILE);

  -- saved7 = sum_shifted2    [batch x units]
  INSERT INTO @results
  SELECT N'saved7', i, j, value FROM (
    SELECT sum_shifted2.i AS i, sum_shifted2.j AS j, sum_shifted2.value AS value
    FROM @sum_shifted2 AS sum_shifted2
  ) AS cells
  OPTION (RECOMPILE);

  INSERT INTO @results
  SELECT N'clipped', i, j, value FROM (
    SELECT clipped.i AS i, clipped.j AS j, clipped.value AS value
    FROM @clipped AS clipped
  ) AS cells
  OPTION (RECOMPILE);

  -- saved13 = clipped_shifted    [batch x units]
  INSERT INTO @results
  SELECT N'saved13', i, j, value FROM (
    SELECT clipped_shifted.i AS i, clipped_shifted.j AS j, clipped_shifted.value AS value
    FROM @clipped_shifted AS clipped_shifted
  ) AS cells
  OPTION (RECOMPILE);

  INSERT INTO @results
  SELECT N'tanh', i, j, value FROM (
    SELECT tanh.i AS i, tanh.j AS j, tanh.value AS value
    FROM @tanh AS tanh
  ) AS cells
  OPTION (RECOMPILE);

  -- saved17 = tanh_shifted    [batch x units]
  INSERT INTO @results
  SELECT N'saved17', i, j, value FROM (
    SELECT tanh_shifted.i AS i, tanh_shifted.j AS j, tanh_shifted.value AS value
    FROM @tanh_shifted AS tanh_shifted
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_backward_dense_gelu_tanh(@given "dbo".nn_matrices READONLY, @batch INT, @inputs INT, @units INT, @tokens INT, @wants_input_grad INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- output_grad_scaled = output_grad * sum * 0.5 * (1 - tanh * tanh)    [batch x units]
  DECLARE @output_grad_scaled TABLE (i INT, j INT, value FLOAT);
  WITH output_grad AS (SELECT i, j, value FROM @given WHERE name = N'output_grad'),
       sum AS (SELECT i, j, value FROM @given WHERE name = N'sum'),
       tanh AS (SELECT i, j, value FROM @given WHERE name = N'tanh')
  INSERT INTO @output_grad_scaled
  SELECT output_grad.i AS i, output_grad.j AS j, output_grad.value * sum.value * 0.5e0 * (1e0 - tanh.value * tanh.value) AS value
  FROM output_grad
  JOIN sum ON sum.i = output_grad.i AND sum.j = output_grad.j
  JOIN tanh ON tanh.i = output_grad.i AND tanh.j = output_grad.j
  OPTION (RECOMPILE);

  -- sum_grad = output_grad * saved17 + (output_grad_scaled * saved13 + 2 * (output_grad_scaled * clipped * 0.035677408136300125 * clipped)) * saved7    [batch x units]
  DECLARE @sum_grad TABLE (i INT, j INT, value FLOAT);
  WITH output_grad AS (SELECT i, j, value FROM @given WHERE name = N'output_grad'),
       saved17 AS (SELECT i, j, value FROM @given WHERE name = N'saved17'),
       saved13 AS (SELECT i, j, value FROM @given WHERE name = N'saved13'),
       clipped AS (SELECT i, j, value FROM @given WHERE name = N'clipped'),
       saved7 AS (SELECT i, j, value FROM @given WHERE name = N'saved7')
  INSERT INTO @sum_grad
  SELECT output_grad.i AS i, output_grad.j AS j, output_grad.value * saved17.value + (output_grad_scaled.value * saved13.value + 2e0 * (output_grad_scaled.value * clipped.value * 0.035677408136300125e0 * clipped.value)) * saved7.value AS value
  FROM output_grad
  JOIN saved17 ON saved17.i = output_grad.i AND saved17.j = output_grad.j
  JOIN @output_grad_scaled AS output_grad_scaled ON output_grad_scaled.i = output_grad.i AND output_grad_scaled.j = output_grad.j
  JOIN saved13 ON saved13.i = output_grad.i AND saved13.j = output_grad.j
  JOIN clipped ON clipped.i = output_grad.i AND clipped.j = output_grad.j
  JOIN saved7 ON saved7.i = output_grad.i AND saved7.j = output_grad.j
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

CREATE FUNCTION "dbo".nn_loss_rectified_error(@given "dbo".nn_matrices READONLY, @batch INT, @units INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- rectified = relu(output)    [batch x units]
  DECLARE @rectified TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @rectified
  SELECT outputs.i AS i, outputs.j AS j, CASE WHEN outputs.value > 0 THEN outputs.value ELSE 0 END AS value
  FROM outputs
  OPTION (RECOMPILE);

  -- residual = rectified - target    [batch x units]
  DECLARE @residual TABLE (i INT, j INT, value FLOAT);
  WITH target AS (SELECT i, j, value FROM @given WHERE name = N'target')
  INSERT INTO @residual
  SELECT rectified.i AS i, rectified.j AS j, rectified.value - target.value AS value
  FROM @rectified AS rectified
  JOIN target ON target.i = rectified.i
  OPTION (RECOMPILE);

  -- squared_error = residual * residual    [batch x units]
  DECLARE @squared_error TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @squared_error
  SELECT residual.i AS i, residual.j AS j, residual.value * residual.value AS value
  FROM @residual AS residual
  OPTION (RECOMPILE);

  -- target_scaled = 2 * relu(target)    [batch x 1]
  DECLARE @target_scaled TABLE (i INT, j INT, value FLOAT);
  WITH target AS (SELECT i, j, value FROM @given WHERE name = N'target')
  INSERT INTO @target_scaled
  SELECT target.i AS i, 0 AS j, 2e0 * CASE WHEN target.value > 0 THEN target.value ELSE 0 END AS value
  FROM target
  OPTION (RECOMPILE);

  -- rectified_scaled = (rectified - output) * target_scaled    [batch x units]
  DECLARE @rectified_scaled TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @rectified_scaled
  SELECT rectified.i AS i, rectified.j AS j, (rectified.value - outputs.value) * target_scaled.value AS value
  FROM @rectified AS rectified
  JOIN outputs ON outputs.i = rectified.i AND outputs.j = rectified.j
  JOIN @target_scaled AS target_scaled ON target_scaled.i = rectified.i
  OPTION (RECOMPILE);

  -- losses = row_sum(squared_error) + row_sum(rectified_scaled)    [batch x 1]
  DECLARE @losses TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @losses
  SELECT row_sum.i AS i, 0 AS j, row_sum.value + row_sum2.value AS value
  FROM (
    SELECT squared_error.i AS i, 0 AS j, SUM(squared_error.value) AS value FROM @squared_error AS squared_error GROUP BY squared_error.i
  ) AS row_sum
  JOIN (
    SELECT rectified_scaled.i AS i, 0 AS j, SUM(rectified_scaled.value) AS value FROM @rectified_scaled AS rectified_scaled GROUP BY rectified_scaled.i
  ) AS row_sum2 ON row_sum2.i = row_sum.i
  OPTION (RECOMPILE);

  -- example_weight = 1 / batch    [scalar]
  DECLARE @example_weight TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @example_weight
  SELECT 0 AS i, 0 AS j, 1e0 / CAST(@batch AS FLOAT) AS value
  OPTION (RECOMPILE);

  -- example_weight_scaled = example_weight * target_scaled    [batch x 1]
  DECLARE @example_weight_scaled TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @example_weight_scaled
  SELECT target_scaled.i AS i, 0 AS j, example_weight.value * target_scaled.value AS value
  FROM @target_scaled AS target_scaled
  CROSS JOIN @example_weight AS example_weight
  OPTION (RECOMPILE);

  -- example_weight_negated = -example_weight_scaled    [batch x 1]
  DECLARE @example_weight_negated TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @example_weight_negated
  SELECT example_weight_scaled.i AS i, 0 AS j, -example_weight_scaled.value AS value
  FROM @example_weight_scaled AS example_weight_scaled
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

  -- output_grad = example_weight_negated + (example_weight_scaled + 2 * (example_weight * residual)) * (rectified > 0)    [batch x units]
  INSERT INTO @results
  SELECT N'output_grad', i, j, value FROM (
    SELECT residual.i AS i, residual.j AS j, example_weight_negated.value + (example_weight_scaled.value + 2e0 * (example_weight.value * residual.value)) * CASE WHEN rectified.value > 0e0 THEN 1e0 ELSE 0e0 END AS value
    FROM @residual AS residual
    JOIN @rectified AS rectified ON rectified.i = residual.i AND rectified.j = residual.j
    JOIN @example_weight_negated AS example_weight_negated ON example_weight_negated.i = residual.i
    JOIN @example_weight_scaled AS example_weight_scaled ON example_weight_scaled.i = residual.i
    CROSS JOIN @example_weight AS example_weight
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_loss_explain_rectified_error(@given "dbo".nn_matrices READONLY, @batch INT, @units INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- rectified = relu(output)    [batch x units]
  DECLARE @rectified TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @rectified
  SELECT outputs.i AS i, outputs.j AS j, CASE WHEN outputs.value > 0 THEN outputs.value ELSE 0 END AS value
  FROM outputs
  OPTION (RECOMPILE);

  -- losses = row_sum(rectified)    [batch x 1]
  DECLARE @losses TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @losses
  SELECT rectified.i AS i, 0 AS j, SUM(rectified.value) AS value FROM @rectified AS rectified GROUP BY rectified.i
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

  -- output_grad = example_weight * (rectified > 0)    [batch x units]
  INSERT INTO @results
  SELECT N'output_grad', i, j, value FROM (
    SELECT rectified.i AS i, rectified.j AS j, example_weight.value * CASE WHEN rectified.value > 0e0 THEN 1e0 ELSE 0e0 END AS value
    FROM @rectified AS rectified
    CROSS JOIN @example_weight AS example_weight
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_loss_squared_interval(@given "dbo".nn_matrices READONLY, @batch INT, @units INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- constant_broadcast = 0    [batch x 1]
  DECLARE @constant_broadcast TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @constant_broadcast
  SELECT each_row.n AS i, 0 AS j, 0e0 AS value
  FROM (SELECT n FROM "dbo".nn_series WHERE n < @batch) AS each_row
  OPTION (RECOMPILE);

  -- residual = pick(output, constant_broadcast) - target    [batch x 1]
  DECLARE @residual TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output'),
       target AS (SELECT i, j, value FROM @given WHERE name = N'target')
  INSERT INTO @residual
  SELECT pick.i AS i, 0 AS j, pick.value - target.value AS value
  FROM (
    SELECT outputs.i AS i, 0 AS j, outputs.value AS value
    FROM outputs JOIN @constant_broadcast AS constant_broadcast ON constant_broadcast.i = outputs.i AND CAST(constant_broadcast.value AS INT) = outputs.j
  ) AS pick
  JOIN target ON target.i = pick.i
  OPTION (RECOMPILE);

  -- constant_broadcast2 = 1    [batch x 1]
  DECLARE @constant_broadcast2 TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @constant_broadcast2
  SELECT each_row.n AS i, 0 AS j, 1e0 AS value
  FROM (SELECT n FROM "dbo".nn_series WHERE n < @batch) AS each_row
  OPTION (RECOMPILE);

  -- above_low = target - pick(output, constant_broadcast2)    [batch x 1]
  DECLARE @above_low TABLE (i INT, j INT, value FLOAT);
  WITH target AS (SELECT i, j, value FROM @given WHERE name = N'target'),
       outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @above_low
  SELECT target.i AS i, 0 AS j, target.value - pick.value AS value
  FROM target
  JOIN (
    SELECT outputs.i AS i, 0 AS j, outputs.value AS value
    FROM outputs JOIN @constant_broadcast2 AS constant_broadcast2 ON constant_broadcast2.i = outputs.i AND CAST(constant_broadcast2.value AS INT) = outputs.j
  ) AS pick ON pick.i = target.i
  OPTION (RECOMPILE);

  -- above_low_negated = -above_low    [batch x 1]
  DECLARE @above_low_negated TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @above_low_negated
  SELECT above_low.i AS i, 0 AS j, -above_low.value AS value
  FROM @above_low AS above_low
  OPTION (RECOMPILE);

  -- above_low_relu = relu(above_low_negated)    [batch x 1]
  DECLARE @above_low_relu TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @above_low_relu
  SELECT above_low_negated.i AS i, 0 AS j, CASE WHEN above_low_negated.value > 0 THEN above_low_negated.value ELSE 0 END AS value
  FROM @above_low_negated AS above_low_negated
  OPTION (RECOMPILE);

  -- constant_broadcast3 = 2    [batch x 1]
  DECLARE @constant_broadcast3 TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @constant_broadcast3
  SELECT each_row.n AS i, 0 AS j, 2e0 AS value
  FROM (SELECT n FROM "dbo".nn_series WHERE n < @batch) AS each_row
  OPTION (RECOMPILE);

  -- below_high = pick(output, constant_broadcast3) - target    [batch x 1]
  DECLARE @below_high TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output'),
       target AS (SELECT i, j, value FROM @given WHERE name = N'target')
  INSERT INTO @below_high
  SELECT pick.i AS i, 0 AS j, pick.value - target.value AS value
  FROM (
    SELECT outputs.i AS i, 0 AS j, outputs.value AS value
    FROM outputs JOIN @constant_broadcast3 AS constant_broadcast3 ON constant_broadcast3.i = outputs.i AND CAST(constant_broadcast3.value AS INT) = outputs.j
  ) AS pick
  JOIN target ON target.i = pick.i
  OPTION (RECOMPILE);

  -- below_high_negated = -below_high    [batch x 1]
  DECLARE @below_high_negated TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @below_high_negated
  SELECT below_high.i AS i, 0 AS j, -below_high.value AS value
  FROM @below_high AS below_high
  OPTION (RECOMPILE);

  -- below_high_relu = relu(below_high_negated)    [batch x 1]
  DECLARE @below_high_relu TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @below_high_relu
  SELECT below_high_negated.i AS i, 0 AS j, CASE WHEN below_high_negated.value > 0 THEN below_high_negated.value ELSE 0 END AS value
  FROM @below_high_negated AS below_high_negated
  OPTION (RECOMPILE);

  -- losses = residual * residual + 4 * (0.05 * above_low + above_low_relu) + 4 * (0.05 * below_high + below_high_relu)    [batch x 1]
  DECLARE @losses TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @losses
  SELECT residual.i AS i, 0 AS j, residual.value * residual.value + 4e0 * (0.05e0 * above_low.value + above_low_relu.value) + 4e0 * (0.05e0 * below_high.value + below_high_relu.value) AS value
  FROM @residual AS residual
  JOIN @above_low AS above_low ON above_low.i = residual.i
  JOIN @above_low_relu AS above_low_relu ON above_low_relu.i = residual.i
  JOIN @below_high AS below_high ON below_high.i = residual.i
  JOIN @below_high_relu AS below_high_relu ON below_high_relu.i = residual.i
  OPTION (RECOMPILE);

  -- example_weight = 1 / batch    [scalar]
  DECLARE @example_weight TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @example_weight
  SELECT 0 AS i, 0 AS j, 1e0 / CAST(@batch AS FLOAT) AS value
  OPTION (RECOMPILE);

  -- example_weight_scaled = example_weight * 4    [scalar]
  DECLARE @example_weight_scaled TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @example_weight_scaled
  SELECT 0 AS i, 0 AS j, example_weight.value * 4e0 AS value
  FROM @example_weight AS example_weight
  OPTION (RECOMPILE);

  -- example_weight_scaled2 = example_weight_scaled * 0.05    [scalar]
  DECLARE @example_weight_scaled2 TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @example_weight_scaled2
  SELECT 0 AS i, 0 AS j, example_weight_scaled.value * 0.05e0 AS value
  FROM @example_weight_scaled AS example_weight_scaled
  OPTION (RECOMPILE);

  -- below_high_grad = -(example_weight_scaled * (below_high_relu > 0)) + example_weight_scaled2    [batch x 1]
  DECLARE @below_high_grad TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @below_high_grad
  SELECT below_high_relu.i AS i, 0 AS j, -(example_weight_scaled.value * CASE WHEN below_high_relu.value > 0e0 THEN 1e0 ELSE 0e0 END) + example_weight_scaled2.value AS value
  FROM @below_high_relu AS below_high_relu
  CROSS JOIN @example_weight_scaled AS example_weight_scaled
  CROSS JOIN @example_weight_scaled2 AS example_weight_scaled2
  OPTION (RECOMPILE);

  -- column_ids = (0, 1, 2, ...)    [1 x units]
  DECLARE @column_ids TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @column_ids
  SELECT 0 AS i, n AS j, CAST(n AS FLOAT) AS value FROM "dbo".nn_series WHERE n < @units
  OPTION (RECOMPILE);

  -- column_ids_mask = (column_ids = 2)    [1 x units]
  DECLARE @column_ids_mask TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @column_ids_mask
  SELECT 0 AS i, column_ids.j AS j, CASE WHEN column_ids.value = 2e0 THEN 1e0 ELSE 0e0 END AS value
  FROM @column_ids AS column_ids
  OPTION (RECOMPILE);

  -- example_weight_negated = -(-(example_weight_scaled * (above_low_relu > 0)) + example_weight_scaled2)    [batch x 1]
  DECLARE @example_weight_negated TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @example_weight_negated
  SELECT above_low_relu.i AS i, 0 AS j, -(-(example_weight_scaled.value * CASE WHEN above_low_relu.value > 0e0 THEN 1e0 ELSE 0e0 END) + example_weight_scaled2.value) AS value
  FROM @above_low_relu AS above_low_relu
  CROSS JOIN @example_weight_scaled AS example_weight_scaled
  CROSS JOIN @example_weight_scaled2 AS example_weight_scaled2
  OPTION (RECOMPILE);

  -- column_ids_mask2 = (column_ids = 1)    [1 x units]
  DECLARE @column_ids_mask2 TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @column_ids_mask2
  SELECT 0 AS i, column_ids.j AS j, CASE WHEN column_ids.value = 1e0 THEN 1e0 ELSE 0e0 END AS value
  FROM @column_ids AS column_ids
  OPTION (RECOMPILE);

  -- residual_grad = 2 * (example_weight * residual)    [batch x 1]
  DECLARE @residual_grad TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @residual_grad
  SELECT residual.i AS i, 0 AS j, 2e0 * (example_weight.value * residual.value) AS value
  FROM @residual AS residual
  CROSS JOIN @example_weight AS example_weight
  OPTION (RECOMPILE);

  -- column_ids_mask3 = (column_ids = 0)    [1 x units]
  DECLARE @column_ids_mask3 TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @column_ids_mask3
  SELECT 0 AS i, column_ids.j AS j, CASE WHEN column_ids.value = 0e0 THEN 1e0 ELSE 0e0 END AS value
  FROM @column_ids AS column_ids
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

  -- output_grad = below_high_grad * column_ids_mask + example_weight_negated * column_ids_mask2 + residual_grad * column_ids_mask3    [batch x units]
  INSERT INTO @results
  SELECT N'output_grad', i, j, value FROM (
    SELECT below_high_grad.i AS i, column_ids_mask.j AS j, below_high_grad.value * column_ids_mask.value + example_weight_negated.value * column_ids_mask2.value + residual_grad.value * column_ids_mask3.value AS value
    FROM @below_high_grad AS below_high_grad
    CROSS JOIN @column_ids_mask AS column_ids_mask
    JOIN @example_weight_negated AS example_weight_negated ON example_weight_negated.i = below_high_grad.i
    JOIN @column_ids_mask2 AS column_ids_mask2 ON column_ids_mask2.j = column_ids_mask.j
    JOIN @residual_grad AS residual_grad ON residual_grad.i = below_high_grad.i
    JOIN @column_ids_mask3 AS column_ids_mask3 ON column_ids_mask3.j = column_ids_mask.j
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_loss_explain_squared_interval(@given "dbo".nn_matrices READONLY, @batch INT, @units INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- constant_broadcast = 0    [batch x 1]
  DECLARE @constant_broadcast TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @constant_broadcast
  SELECT each_row.n AS i, 0 AS j, 0e0 AS value
  FROM (SELECT n FROM "dbo".nn_series WHERE n < @batch) AS each_row
  OPTION (RECOMPILE);

  -- losses = pick(output, constant_broadcast)    [batch x 1]
  DECLARE @losses TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @losses
  SELECT outputs.i AS i, 0 AS j, outputs.value AS value
  FROM outputs JOIN @constant_broadcast AS constant_broadcast ON constant_broadcast.i = outputs.i AND CAST(constant_broadcast.value AS INT) = outputs.j
  OPTION (RECOMPILE);

  -- example_weight = 1 / batch    [scalar]
  DECLARE @example_weight TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @example_weight
  SELECT 0 AS i, 0 AS j, 1e0 / CAST(@batch AS FLOAT) AS value
  OPTION (RECOMPILE);

  -- column_ids = (0, 1, 2, ...)    [1 x units]
  DECLARE @column_ids TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @column_ids
  SELECT 0 AS i, n AS j, CAST(n AS FLOAT) AS value FROM "dbo".nn_series WHERE n < @units
  OPTION (RECOMPILE);

  -- output_grad = example_weight * (column_ids = 0)    [1 x units]
  DECLARE @output_grad TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @output_grad
  SELECT 0 AS i, column_ids.j AS j, example_weight.value * CASE WHEN column_ids.value = 0e0 THEN 1e0 ELSE 0e0 END AS value
  FROM @column_ids AS column_ids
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

  -- output_grad = output_grad    [batch x units]
  INSERT INTO @results
  SELECT N'output_grad', i, j, value FROM (
    SELECT each_row.n AS i, output_grad.j AS j, output_grad.value AS value
    FROM @output_grad AS output_grad
    CROSS JOIN (SELECT n FROM "dbo".nn_series WHERE n < @batch) AS each_row
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_loss_rectified_interval(@given "dbo".nn_matrices READONLY, @batch INT, @units INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- constant_broadcast = 0    [batch x 1]
  DECLARE @constant_broadcast TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @constant_broadcast
  SELECT each_row.n AS i, 0 AS j, 0e0 AS value
  FROM (SELECT n FROM "dbo".nn_series WHERE n < @batch) AS each_row
  OPTION (RECOMPILE);

  -- mean = pick(output, constant_broadcast)    [batch x 1]
  DECLARE @mean TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @mean
  SELECT outputs.i AS i, 0 AS j, outputs.value AS value
  FROM outputs JOIN @constant_broadcast AS constant_broadcast ON constant_broadcast.i = outputs.i AND CAST(constant_broadcast.value AS INT) = outputs.j
  OPTION (RECOMPILE);

  -- rectified = relu(mean)    [batch x 1]
  DECLARE @rectified TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @rectified
  SELECT mean.i AS i, 0 AS j, CASE WHEN mean.value > 0 THEN mean.value ELSE 0 END AS value
  FROM @mean AS mean
  OPTION (RECOMPILE);

  -- residual = rectified - target    [batch x 1]
  DECLARE @residual TABLE (i INT, j INT, value FLOAT);
  WITH target AS (SELECT i, j, value FROM @given WHERE name = N'target')
  INSERT INTO @residual
  SELECT rectified.i AS i, 0 AS j, rectified.value - target.value AS value
  FROM @rectified AS rectified
  JOIN target ON target.i = rectified.i
  OPTION (RECOMPILE);

  -- target_scaled = 2 * relu(target)    [batch x 1]
  DECLARE @target_scaled TABLE (i INT, j INT, value FLOAT);
  WITH target AS (SELECT i, j, value FROM @given WHERE name = N'target')
  INSERT INTO @target_scaled
  SELECT target.i AS i, 0 AS j, 2e0 * CASE WHEN target.value > 0 THEN target.value ELSE 0 END AS value
  FROM target
  OPTION (RECOMPILE);

  -- constant_broadcast2 = 1    [batch x 1]
  DECLARE @constant_broadcast2 TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @constant_broadcast2
  SELECT each_row.n AS i, 0 AS j, 1e0 AS value
  FROM (SELECT n FROM "dbo".nn_series WHERE n < @batch) AS each_row
  OPTION (RECOMPILE);

  -- above_low = target - pick(output, constant_broadcast2)    [batch x 1]
  DECLARE @above_low TABLE (i INT, j INT, value FLOAT);
  WITH target AS (SELECT i, j, value FROM @given WHERE name = N'target'),
       outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @above_low
  SELECT target.i AS i, 0 AS j, target.value - pick.value AS value
  FROM target
  JOIN (
    SELECT outputs.i AS i, 0 AS j, outputs.value AS value
    FROM outputs JOIN @constant_broadcast2 AS constant_broadcast2 ON constant_broadcast2.i = outputs.i AND CAST(constant_broadcast2.value AS INT) = outputs.j
  ) AS pick ON pick.i = target.i
  OPTION (RECOMPILE);

  -- above_low_negated = -above_low    [batch x 1]
  DECLARE @above_low_negated TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @above_low_negated
  SELECT above_low.i AS i, 0 AS j, -above_low.value AS value
  FROM @above_low AS above_low
  OPTION (RECOMPILE);

  -- above_low_relu = relu(above_low_negated)    [batch x 1]
  DECLARE @above_low_relu TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @above_low_relu
  SELECT above_low_negated.i AS i, 0 AS j, CASE WHEN above_low_negated.value > 0 THEN above_low_negated.value ELSE 0 END AS value
  FROM @above_low_negated AS above_low_negated
  OPTION (RECOMPILE);

  -- constant_broadcast3 = 2    [batch x 1]
  DECLARE @constant_broadcast3 TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @constant_broadcast3
  SELECT each_row.n AS i, 0 AS j, 2e0 AS value
  FROM (SELECT n FROM "dbo".nn_series WHERE n < @batch) AS each_row
  OPTION (RECOMPILE);

  -- below_high = pick(output, constant_broadcast3) - target    [batch x 1]
  DECLARE @below_high TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output'),
       target AS (SELECT i, j, value FROM @given WHERE name = N'target')
  INSERT INTO @below_high
  SELECT pick.i AS i, 0 AS j, pick.value - target.value AS value
  FROM (
    SELECT outputs.i AS i, 0 AS j, outputs.value AS value
    FROM outputs JOIN @constant_broadcast3 AS constant_broadcast3 ON constant_broadcast3.i = outputs.i AND CAST(constant_broadcast3.value AS INT) = outputs.j
  ) AS pick
  JOIN target ON target.i = pick.i
  OPTION (RECOMPILE);

  -- below_high_negated = -below_high    [batch x 1]
  DECLARE @below_high_negated TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @below_high_negated
  SELECT below_high.i AS i, 0 AS j, -below_high.value AS value
  FROM @below_high AS below_high
  OPTION (RECOMPILE);

  -- below_high_relu = relu(below_high_negated)    [batch x 1]
  DECLARE @below_high_relu TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @below_high_relu
  SELECT below_high_negated.i AS i, 0 AS j, CASE WHEN below_high_negated.value > 0 THEN below_high_negated.value ELSE 0 END AS value
  FROM @below_high_negated AS below_high_negated
  OPTION (RECOMPILE);

  -- losses = residual * residual + (rectified - mean) * target_scaled + 4 * (0.05 * above_low + above_low_relu) + 4 * (0.05 * below_high + below_high_relu)    [batch x 1]
  DECLARE @losses TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @losses
  SELECT residual.i AS i, 0 AS j, residual.value * residual.value + (rectified.value - mean.value) * target_scaled.value + 4e0 * (0.05e0 * above_low.value + above_low_relu.value) + 4e0 * (0.05e0 * below_high.value + below_high_relu.value) AS value
  FROM @residual AS residual
  JOIN @rectified AS rectified ON rectified.i = residual.i
  JOIN @mean AS mean ON mean.i = residual.i
  JOIN @target_scaled AS target_scaled ON target_scaled.i = residual.i
  JOIN @above_low AS above_low ON above_low.i = residual.i
  JOIN @above_low_relu AS above_low_relu ON above_low_relu.i = residual.i
  JOIN @below_high AS below_high ON below_high.i = residual.i
  JOIN @below_high_relu AS below_high_relu ON below_high_relu.i = residual.i
  OPTION (RECOMPILE);

  -- example_weight = 1 / batch    [scalar]
  DECLARE @example_weight TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @example_weight
  SELECT 0 AS i, 0 AS j, 1e0 / CAST(@batch AS FLOAT) AS value
  OPTION (RECOMPILE);

  -- example_weight_scaled = example_weight * 4    [scalar]
  DECLARE @example_weight_scaled TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @example_weight_scaled
  SELECT 0 AS i, 0 AS j, example_weight.value * 4e0 AS value
  FROM @example_weight AS example_weight
  OPTION (RECOMPILE);

  -- example_weight_scaled2 = example_weight_scaled * 0.05    [scalar]
  DECLARE @example_weight_scaled2 TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @example_weight_scaled2
  SELECT 0 AS i, 0 AS j, example_weight_scaled.value * 0.05e0 AS value
  FROM @example_weight_scaled AS example_weight_scaled
  OPTION (RECOMPILE);

  -- below_high_grad = -(example_weight_scaled * (below_high_relu > 0)) + example_weight_scaled2    [batch x 1]
  DECLARE @below_high_grad TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @below_high_grad
  SELECT below_high_relu.i AS i, 0 AS j, -(example_weight_scaled.value * CASE WHEN below_high_relu.value > 0e0 THEN 1e0 ELSE 0e0 END) + example_weight_scaled2.value AS value
  FROM @below_high_relu AS below_high_relu
  CROSS JOIN @example_weight_scaled AS example_weight_scaled
  CROSS JOIN @example_weight_scaled2 AS example_weight_scaled2
  OPTION (RECOMPILE);

  -- column_ids = (0, 1, 2, ...)    [1 x units]
  DECLARE @column_ids TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @column_ids
  SELECT 0 AS i, n AS j, CAST(n AS FLOAT) AS value FROM "dbo".nn_series WHERE n < @units
  OPTION (RECOMPILE);

  -- column_ids_mask = (column_ids = 2)    [1 x units]
  DECLARE @column_ids_mask TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @column_ids_mask
  SELECT 0 AS i, column_ids.j AS j, CASE WHEN column_ids.value = 2e0 THEN 1e0 ELSE 0e0 END AS value
  FROM @column_ids AS column_ids
  OPTION (RECOMPILE);

  -- example_weight_negated = -(-(example_weight_scaled * (above_low_relu > 0)) + example_weight_scaled2)    [batch x 1]
  DECLARE @example_weight_negated TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @example_weight_negated
  SELECT above_low_relu.i AS i, 0 AS j, -(-(example_weight_scaled.value * CASE WHEN above_low_relu.value > 0e0 THEN 1e0 ELSE 0e0 END) + example_weight_scaled2.value) AS value
  FROM @above_low_relu AS above_low_relu
  CROSS JOIN @example_weight_scaled AS example_weight_scaled
  CROSS JOIN @example_weight_scaled2 AS example_weight_scaled2
  OPTION (RECOMPILE);

  -- column_ids_mask2 = (column_ids = 1)    [1 x units]
  DECLARE @column_ids_mask2 TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @column_ids_mask2
  SELECT 0 AS i, column_ids.j AS j, CASE WHEN column_ids.value = 1e0 THEN 1e0 ELSE 0e0 END AS value
  FROM @column_ids AS column_ids
  OPTION (RECOMPILE);

  -- example_weight_scaled3 = example_weight * target_scaled    [batch x 1]
  DECLARE @example_weight_scaled3 TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @example_weight_scaled3
  SELECT target_scaled.i AS i, 0 AS j, example_weight.value * target_scaled.value AS value
  FROM @target_scaled AS target_scaled
  CROSS JOIN @example_weight AS example_weight
  OPTION (RECOMPILE);

  -- mean_grad = -example_weight_scaled3 + (example_weight_scaled3 + 2 * (example_weight * residual)) * (rectified > 0)    [batch x 1]
  DECLARE @mean_grad TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @mean_grad
  SELECT example_weight_scaled3.i AS i, 0 AS j, -example_weight_scaled3.value + (example_weight_scaled3.value + 2e0 * (example_weight.value * residual.value)) * CASE WHEN rectified.value > 0e0 THEN 1e0 ELSE 0e0 END AS value
  FROM @example_weight_scaled3 AS example_weight_scaled3
  JOIN @residual AS residual ON residual.i = example_weight_scaled3.i
  JOIN @rectified AS rectified ON rectified.i = example_weight_scaled3.i
  CROSS JOIN @example_weight AS example_weight
  OPTION (RECOMPILE);

  -- column_ids_mask3 = (column_ids = 0)    [1 x units]
  DECLARE @column_ids_mask3 TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @column_ids_mask3
  SELECT 0 AS i, column_ids.j AS j, CASE WHEN column_ids.value = 0e0 THEN 1e0 ELSE 0e0 END AS value
  FROM @column_ids AS column_ids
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

  -- output_grad = below_high_grad * column_ids_mask + example_weight_negated * column_ids_mask2 + mean_grad * column_ids_mask3    [batch x units]
  INSERT INTO @results
  SELECT N'output_grad', i, j, value FROM (
    SELECT below_high_grad.i AS i, column_ids_mask.j AS j, below_high_grad.value * column_ids_mask.value + example_weight_negated.value * column_ids_mask2.value + mean_grad.value * column_ids_mask3.value AS value
    FROM @below_high_grad AS below_high_grad
    CROSS JOIN @column_ids_mask AS column_ids_mask
    JOIN @example_weight_negated AS example_weight_negated ON example_weight_negated.i = below_high_grad.i
    JOIN @column_ids_mask2 AS column_ids_mask2 ON column_ids_mask2.j = column_ids_mask.j
    JOIN @mean_grad AS mean_grad ON mean_grad.i = below_high_grad.i
    JOIN @column_ids_mask3 AS column_ids_mask3 ON column_ids_mask3.j = column_ids_mask.j
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_loss_explain_rectified_interval(@given "dbo".nn_matrices READONLY, @batch INT, @units INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- constant_broadcast = 0    [batch x 1]
  DECLARE @constant_broadcast TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @constant_broadcast
  SELECT each_row.n AS i, 0 AS j, 0e0 AS value
  FROM (SELECT n FROM "dbo".nn_series WHERE n < @batch) AS each_row
  OPTION (RECOMPILE);

  -- output_pick = pick(output, constant_broadcast)    [batch x 1]
  DECLARE @output_pick TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @output_pick
  SELECT outputs.i AS i, 0 AS j, outputs.value AS value
  FROM outputs JOIN @constant_broadcast AS constant_broadcast ON constant_broadcast.i = outputs.i AND CAST(constant_broadcast.value AS INT) = outputs.j
  OPTION (RECOMPILE);

  -- losses = relu(output_pick)    [batch x 1]
  DECLARE @losses TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @losses
  SELECT output_pick.i AS i, 0 AS j, CASE WHEN output_pick.value > 0 THEN output_pick.value ELSE 0 END AS value
  FROM @output_pick AS output_pick
  OPTION (RECOMPILE);

  -- example_weight = 1 / batch    [scalar]
  DECLARE @example_weight TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @example_weight
  SELECT 0 AS i, 0 AS j, 1e0 / CAST(@batch AS FLOAT) AS value
  OPTION (RECOMPILE);

  -- example_weight_scaled = example_weight * (losses > 0)    [batch x 1]
  DECLARE @example_weight_scaled TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @example_weight_scaled
  SELECT losses.i AS i, 0 AS j, example_weight.value * CASE WHEN losses.value > 0e0 THEN 1e0 ELSE 0e0 END AS value
  FROM @losses AS losses
  CROSS JOIN @example_weight AS example_weight
  OPTION (RECOMPILE);

  -- column_ids = (0, 1, 2, ...)    [1 x units]
  DECLARE @column_ids TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @column_ids
  SELECT 0 AS i, n AS j, CAST(n AS FLOAT) AS value FROM "dbo".nn_series WHERE n < @units
  OPTION (RECOMPILE);

  -- column_ids_mask = (column_ids = 0)    [1 x units]
  DECLARE @column_ids_mask TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @column_ids_mask
  SELECT 0 AS i, column_ids.j AS j, CASE WHEN column_ids.value = 0e0 THEN 1e0 ELSE 0e0 END AS value
  FROM @column_ids AS column_ids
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

  -- output_grad = example_weight_scaled * column_ids_mask    [batch x units]
  INSERT INTO @results
  SELECT N'output_grad', i, j, value FROM (
    SELECT example_weight_scaled.i AS i, column_ids_mask.j AS j, example_weight_scaled.value * column_ids_mask.value AS value
    FROM @example_weight_scaled AS example_weight_scaled
    CROSS JOIN @column_ids_mask AS column_ids_mask
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_loss_logistic(@given "dbo".nn_matrices READONLY, @batch INT, @units INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- positive_part = relu(output)    [batch x units]
  DECLARE @positive_part TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @positive_part
  SELECT outputs.i AS i, outputs.j AS j, CASE WHEN outputs.value > 0 THEN outputs.value ELSE 0 END AS value
  FROM outputs
  OPTION (RECOMPILE);

  -- output_shifted = output - 2 * positive_part    [batch x units]
  DECLARE @output_shifted TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @output_shifted
  SELECT outputs.i AS i, outputs.j AS j, outputs.value - 2e0 * positive_part.value AS value
  FROM outputs
  JOIN @positive_part AS positive_part ON positive_part.i = outputs.i AND positive_part.j = outputs.j
  OPTION (RECOMPILE);

  -- output_exp = exp(output_shifted)    [batch x units]
  DECLARE @output_exp TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @output_exp
  SELECT output_shifted.i AS i, output_shifted.j AS j, EXP(CASE WHEN output_shifted.value < -110 THEN -110 ELSE output_shifted.value END) AS value
  FROM @output_shifted AS output_shifted
  OPTION (RECOMPILE);

  -- output_shifted2 = output_exp + 1    [batch x units]
  DECLARE @output_shifted2 TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @output_shifted2
  SELECT output_exp.i AS i, output_exp.j AS j, output_exp.value + 1e0 AS value
  FROM @output_exp AS output_exp
  OPTION (RECOMPILE);

  -- positive_part_shifted = positive_part - output * target + log(output_shifted2)    [batch x units]
  DECLARE @positive_part_shifted TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output'),
       target AS (SELECT i, j, value FROM @given WHERE name = N'target')
  INSERT INTO @positive_part_shifted
  SELECT positive_part.i AS i, positive_part.j AS j, positive_part.value - outputs.value * target.value + LOG(CAST(output_shifted2.value AS FLOAT)) AS value
  FROM @positive_part AS positive_part
  JOIN outputs ON outputs.i = positive_part.i AND outputs.j = positive_part.j
  JOIN @output_shifted2 AS output_shifted2 ON output_shifted2.i = positive_part.i AND output_shifted2.j = positive_part.j
  JOIN target ON target.i = positive_part.i
  OPTION (RECOMPILE);

  -- losses = row_sum(positive_part_shifted)    [batch x 1]
  DECLARE @losses TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @losses
  SELECT positive_part_shifted.i AS i, 0 AS j, SUM(positive_part_shifted.value) AS value FROM @positive_part_shifted AS positive_part_shifted GROUP BY positive_part_shifted.i
  OPTION (RECOMPILE);

  -- example_weight = 1 / batch    [scalar]
  DECLARE @example_weight TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @example_weight
  SELECT 0 AS i, 0 AS j, 1e0 / CAST(@batch AS FLOAT) AS value
  OPTION (RECOMPILE);

  -- example_weight_scaled = example_weight / output_shifted2 * output_exp    [batch x units]
  DECLARE @example_weight_scaled TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @example_weight_scaled
  SELECT output_shifted2.i AS i, output_shifted2.j AS j, example_weight.value / output_shifted2.value * output_exp.value AS value
  FROM @output_shifted2 AS output_shifted2
  JOIN @output_exp AS output_exp ON output_exp.i = output_shifted2.i AND output_exp.j = output_shifted2.j
  CROSS JOIN @example_weight AS example_weight
  OPTION (RECOMPILE);

  -- example_weight_negated = -example_weight    [scalar]
  DECLARE @example_weight_negated TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @example_weight_negated
  SELECT 0 AS i, 0 AS j, -example_weight.value AS value
  FROM @example_weight AS example_weight
  OPTION (RECOMPILE);

  -- example_weight_scaled2 = example_weight_negated * target    [batch x 1]
  DECLARE @example_weight_scaled2 TABLE (i INT, j INT, value FLOAT);
  WITH target AS (SELECT i, j, value FROM @given WHERE name = N'target')
  INSERT INTO @example_weight_scaled2
  SELECT target.i AS i, 0 AS j, example_weight_negated.value * target.value AS value
  FROM target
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

  -- output_grad = example_weight_scaled + example_weight_scaled2 + (-example_weight_scaled * 2 + example_weight) * (positive_part > 0)    [batch x units]
  INSERT INTO @results
  SELECT N'output_grad', i, j, value FROM (
    SELECT example_weight_scaled.i AS i, example_weight_scaled.j AS j, example_weight_scaled.value + example_weight_scaled2.value + (-example_weight_scaled.value * 2e0 + example_weight.value) * CASE WHEN positive_part.value > 0e0 THEN 1e0 ELSE 0e0 END AS value
    FROM @example_weight_scaled AS example_weight_scaled
    JOIN @positive_part AS positive_part ON positive_part.i = example_weight_scaled.i AND positive_part.j = example_weight_scaled.j
    JOIN @example_weight_scaled2 AS example_weight_scaled2 ON example_weight_scaled2.i = example_weight_scaled.i
    CROSS JOIN @example_weight AS example_weight
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_loss_explain_logistic(@given "dbo".nn_matrices READONLY, @batch INT, @units INT)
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

CREATE FUNCTION "dbo".nn_losses_rectified_error(@given "dbo".nn_matrices READONLY, @batch INT, @units INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- rectified = relu(output)    [batch x units]
  DECLARE @rectified TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @rectified
  SELECT outputs.i AS i, outputs.j AS j, CASE WHEN outputs.value > 0 THEN outputs.value ELSE 0 END AS value
  FROM outputs
  OPTION (RECOMPILE);

  -- residual = rectified - target    [batch x units]
  DECLARE @residual TABLE (i INT, j INT, value FLOAT);
  WITH target AS (SELECT i, j, value FROM @given WHERE name = N'target')
  INSERT INTO @residual
  SELECT rectified.i AS i, rectified.j AS j, rectified.value - target.value AS value
  FROM @rectified AS rectified
  JOIN target ON target.i = rectified.i
  OPTION (RECOMPILE);

  -- squared_error = residual * residual    [batch x units]
  DECLARE @squared_error TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @squared_error
  SELECT residual.i AS i, residual.j AS j, residual.value * residual.value AS value
  FROM @residual AS residual
  OPTION (RECOMPILE);

  -- target_scaled = 2 * relu(target)    [batch x 1]
  DECLARE @target_scaled TABLE (i INT, j INT, value FLOAT);
  WITH target AS (SELECT i, j, value FROM @given WHERE name = N'target')
  INSERT INTO @target_scaled
  SELECT target.i AS i, 0 AS j, 2e0 * CASE WHEN target.value > 0 THEN target.value ELSE 0 END AS value
  FROM target
  OPTION (RECOMPILE);

  -- rectified_scaled = (rectified - output) * target_scaled    [batch x units]
  DECLARE @rectified_scaled TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @rectified_scaled
  SELECT rectified.i AS i, rectified.j AS j, (rectified.value - outputs.value) * target_scaled.value AS value
  FROM @rectified AS rectified
  JOIN outputs ON outputs.i = rectified.i AND outputs.j = rectified.j
  JOIN @target_scaled AS target_scaled ON target_scaled.i = rectified.i
  OPTION (RECOMPILE);

  -- losses = row_sum(squared_error) + row_sum(rectified_scaled)    [batch x 1]
  INSERT INTO @results
  SELECT N'losses', i, j, value FROM (
    SELECT row_sum.i AS i, 0 AS j, row_sum.value + row_sum2.value AS value
    FROM (
      SELECT squared_error.i AS i, 0 AS j, SUM(squared_error.value) AS value FROM @squared_error AS squared_error GROUP BY squared_error.i
    ) AS row_sum
    JOIN (
      SELECT rectified_scaled.i AS i, 0 AS j, SUM(rectified_scaled.value) AS value FROM @rectified_scaled AS rectified_scaled GROUP BY rectified_scaled.i
    ) AS row_sum2 ON row_sum2.i = row_sum.i
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_prediction_rectified_error(@given "dbo".nn_matrices READONLY, @batch INT, @units INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- prediction = relu(output)    [batch x units]
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @results
  SELECT N'prediction', i, j, value FROM (
    SELECT outputs.i AS i, outputs.j AS j, CASE WHEN outputs.value > 0 THEN outputs.value ELSE 0 END AS value
    FROM outputs
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_losses_squared_interval(@given "dbo".nn_matrices READONLY, @batch INT, @units INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- constant_broadcast = 0    [batch x 1]
  DECLARE @constant_broadcast TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @constant_broadcast
  SELECT each_row.n AS i, 0 AS j, 0e0 AS value
  FROM (SELECT n FROM "dbo".nn_series WHERE n < @batch) AS each_row
  OPTION (RECOMPILE);

  -- residual = pick(output, constant_broadcast) - target    [batch x 1]
  DECLARE @residual TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output'),
       target AS (SELECT i, j, value FROM @given WHERE name = N'target')
  INSERT INTO @residual
  SELECT pick.i AS i, 0 AS j, pick.value - target.value AS value
  FROM (
    SELECT outputs.i AS i, 0 AS j, outputs.value AS value
    FROM outputs JOIN @constant_broadcast AS constant_broadcast ON constant_broadcast.i = outputs.i AND CAST(constant_broadcast.value AS INT) = outputs.j
  ) AS pick
  JOIN target ON target.i = pick.i
  OPTION (RECOMPILE);

  -- constant_broadcast2 = 1    [batch x 1]
  DECLARE @constant_broadcast2 TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @constant_broadcast2
  SELECT each_row.n AS i, 0 AS j, 1e0 AS value
  FROM (SELECT n FROM "dbo".nn_series WHERE n < @batch) AS each_row
  OPTION (RECOMPILE);

  -- above_low = target - pick(output, constant_broadcast2)    [batch x 1]
  DECLARE @above_low TABLE (i INT, j INT, value FLOAT);
  WITH target AS (SELECT i, j, value FROM @given WHERE name = N'target'),
       outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @above_low
  SELECT target.i AS i, 0 AS j, target.value - pick.value AS value
  FROM target
  JOIN (
    SELECT outputs.i AS i, 0 AS j, outputs.value AS value
    FROM outputs JOIN @constant_broadcast2 AS constant_broadcast2 ON constant_broadcast2.i = outputs.i AND CAST(constant_broadcast2.value AS INT) = outputs.j
  ) AS pick ON pick.i = target.i
  OPTION (RECOMPILE);

  -- above_low_negated = -above_low    [batch x 1]
  DECLARE @above_low_negated TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @above_low_negated
  SELECT above_low.i AS i, 0 AS j, -above_low.value AS value
  FROM @above_low AS above_low
  OPTION (RECOMPILE);

  -- constant_broadcast3 = 2    [batch x 1]
  DECLARE @constant_broadcast3 TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @constant_broadcast3
  SELECT each_row.n AS i, 0 AS j, 2e0 AS value
  FROM (SELECT n FROM "dbo".nn_series WHERE n < @batch) AS each_row
  OPTION (RECOMPILE);

  -- below_high = pick(output, constant_broadcast3) - target    [batch x 1]
  DECLARE @below_high TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output'),
       target AS (SELECT i, j, value FROM @given WHERE name = N'target')
  INSERT INTO @below_high
  SELECT pick.i AS i, 0 AS j, pick.value - target.value AS value
  FROM (
    SELECT outputs.i AS i, 0 AS j, outputs.value AS value
    FROM outputs JOIN @constant_broadcast3 AS constant_broadcast3 ON constant_broadcast3.i = outputs.i AND CAST(constant_broadcast3.value AS INT) = outputs.j
  ) AS pick
  JOIN target ON target.i = pick.i
  OPTION (RECOMPILE);

  -- below_high_negated = -below_high    [batch x 1]
  DECLARE @below_high_negated TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @below_high_negated
  SELECT below_high.i AS i, 0 AS j, -below_high.value AS value
  FROM @below_high AS below_high
  OPTION (RECOMPILE);

  -- losses = residual * residual + 4 * (0.05 * above_low + relu(above_low_negated)) + 4 * (0.05 * below_high + relu(below_high_negated))    [batch x 1]
  INSERT INTO @results
  SELECT N'losses', i, j, value FROM (
    SELECT residual.i AS i, 0 AS j, residual.value * residual.value + 4e0 * (0.05e0 * above_low.value + CASE WHEN above_low_negated.value > 0 THEN above_low_negated.value ELSE 0 END) + 4e0 * (0.05e0 * below_high.value + CASE WHEN below_high_negated.value > 0 THEN below_high_negated.value ELSE 0 END) AS value
    FROM @residual AS residual
    JOIN @above_low AS above_low ON above_low.i = residual.i
    JOIN @above_low_negated AS above_low_negated ON above_low_negated.i = residual.i
    JOIN @below_high AS below_high ON below_high.i = residual.i
    JOIN @below_high_negated AS below_high_negated ON below_high_negated.i = residual.i
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_prediction_squared_interval(@given "dbo".nn_matrices READONLY, @batch INT, @units INT)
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

CREATE FUNCTION "dbo".nn_losses_rectified_interval(@given "dbo".nn_matrices READONLY, @batch INT, @units INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- constant_broadcast = 0    [batch x 1]
  DECLARE @constant_broadcast TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @constant_broadcast
  SELECT each_row.n AS i, 0 AS j, 0e0 AS value
  FROM (SELECT n FROM "dbo".nn_series WHERE n < @batch) AS each_row
  OPTION (RECOMPILE);

  -- mean = pick(output, constant_broadcast)    [batch x 1]
  DECLARE @mean TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @mean
  SELECT outputs.i AS i, 0 AS j, outputs.value AS value
  FROM outputs JOIN @constant_broadcast AS constant_broadcast ON constant_broadcast.i = outputs.i AND CAST(constant_broadcast.value AS INT) = outputs.j
  OPTION (RECOMPILE);

  -- rectified = relu(mean)    [batch x 1]
  DECLARE @rectified TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @rectified
  SELECT mean.i AS i, 0 AS j, CASE WHEN mean.value > 0 THEN mean.value ELSE 0 END AS value
  FROM @mean AS mean
  OPTION (RECOMPILE);

  -- residual = rectified - target    [batch x 1]
  DECLARE @residual TABLE (i INT, j INT, value FLOAT);
  WITH target AS (SELECT i, j, value FROM @given WHERE name = N'target')
  INSERT INTO @residual
  SELECT rectified.i AS i, 0 AS j, rectified.value - target.value AS value
  FROM @rectified AS rectified
  JOIN target ON target.i = rectified.i
  OPTION (RECOMPILE);

  -- constant_broadcast2 = 1    [batch x 1]
  DECLARE @constant_broadcast2 TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @constant_broadcast2
  SELECT each_row.n AS i, 0 AS j, 1e0 AS value
  FROM (SELECT n FROM "dbo".nn_series WHERE n < @batch) AS each_row
  OPTION (RECOMPILE);

  -- above_low = target - pick(output, constant_broadcast2)    [batch x 1]
  DECLARE @above_low TABLE (i INT, j INT, value FLOAT);
  WITH target AS (SELECT i, j, value FROM @given WHERE name = N'target'),
       outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @above_low
  SELECT target.i AS i, 0 AS j, target.value - pick.value AS value
  FROM target
  JOIN (
    SELECT outputs.i AS i, 0 AS j, outputs.value AS value
    FROM outputs JOIN @constant_broadcast2 AS constant_broadcast2 ON constant_broadcast2.i = outputs.i AND CAST(constant_broadcast2.value AS INT) = outputs.j
  ) AS pick ON pick.i = target.i
  OPTION (RECOMPILE);

  -- above_low_negated = -above_low    [batch x 1]
  DECLARE @above_low_negated TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @above_low_negated
  SELECT above_low.i AS i, 0 AS j, -above_low.value AS value
  FROM @above_low AS above_low
  OPTION (RECOMPILE);

  -- constant_broadcast3 = 2    [batch x 1]
  DECLARE @constant_broadcast3 TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @constant_broadcast3
  SELECT each_row.n AS i, 0 AS j, 2e0 AS value
  FROM (SELECT n FROM "dbo".nn_series WHERE n < @batch) AS each_row
  OPTION (RECOMPILE);

  -- below_high = pick(output, constant_broadcast3) - target    [batch x 1]
  DECLARE @below_high TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output'),
       target AS (SELECT i, j, value FROM @given WHERE name = N'target')
  INSERT INTO @below_high
  SELECT pick.i AS i, 0 AS j, pick.value - target.value AS value
  FROM (
    SELECT outputs.i AS i, 0 AS j, outputs.value AS value
    FROM outputs JOIN @constant_broadcast3 AS constant_broadcast3 ON constant_broadcast3.i = outputs.i AND CAST(constant_broadcast3.value AS INT) = outputs.j
  ) AS pick
  JOIN target ON target.i = pick.i
  OPTION (RECOMPILE);

  -- below_high_negated = -below_high    [batch x 1]
  DECLARE @below_high_negated TABLE (i INT, j INT, value FLOAT);
  INSERT INTO @below_high_negated
  SELECT below_high.i AS i, 0 AS j, -below_high.value AS value
  FROM @below_high AS below_high
  OPTION (RECOMPILE);

  -- losses = residual * residual + (rectified - mean) * (2 * relu(target)) + 4 * (0.05 * above_low + relu(above_low_negated)) + 4 * (0.05 * below_high + relu(below_high_negated))    [batch x 1]
  WITH target AS (SELECT i, j, value FROM @given WHERE name = N'target')
  INSERT INTO @results
  SELECT N'losses', i, j, value FROM (
    SELECT residual.i AS i, 0 AS j, residual.value * residual.value + (rectified.value - mean.value) * (2e0 * CASE WHEN target.value > 0 THEN target.value ELSE 0 END) + 4e0 * (0.05e0 * above_low.value + CASE WHEN above_low_negated.value > 0 THEN above_low_negated.value ELSE 0 END) + 4e0 * (0.05e0 * below_high.value + CASE WHEN below_high_negated.value > 0 THEN below_high_negated.value ELSE 0 END) AS value
    FROM @residual AS residual
    JOIN @rectified AS rectified ON rectified.i = residual.i
    JOIN @mean AS mean ON mean.i = residual.i
    JOIN target ON target.i = residual.i
    JOIN @above_low AS above_low ON above_low.i = residual.i
    JOIN @above_low_negated AS above_low_negated ON above_low_negated.i = residual.i
    JOIN @below_high AS below_high ON below_high.i = residual.i
    JOIN @below_high_negated AS below_high_negated ON below_high_negated.i = residual.i
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_prediction_rectified_interval(@given "dbo".nn_matrices READONLY, @batch INT, @units INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- prediction = relu(output)    [batch x units]
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @results
  SELECT N'prediction', i, j, value FROM (
    SELECT outputs.i AS i, outputs.j AS j, CASE WHEN outputs.value > 0 THEN outputs.value ELSE 0 END AS value
    FROM outputs
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_losses_logistic(@given "dbo".nn_matrices READONLY, @batch INT, @units INT)
RETURNS @results TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  -- positive_part = relu(output)    [batch x units]
  DECLARE @positive_part TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @positive_part
  SELECT outputs.i AS i, outputs.j AS j, CASE WHEN outputs.value > 0 THEN outputs.value ELSE 0 END AS value
  FROM outputs
  OPTION (RECOMPILE);

  -- output_shifted = output - 2 * positive_part    [batch x units]
  DECLARE @output_shifted TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output')
  INSERT INTO @output_shifted
  SELECT outputs.i AS i, outputs.j AS j, outputs.value - 2e0 * positive_part.value AS value
  FROM outputs
  JOIN @positive_part AS positive_part ON positive_part.i = outputs.i AND positive_part.j = outputs.j
  OPTION (RECOMPILE);

  -- positive_part_shifted = positive_part - output * target + log(exp(output_shifted) + 1)    [batch x units]
  DECLARE @positive_part_shifted TABLE (i INT, j INT, value FLOAT);
  WITH outputs AS (SELECT i, j, value FROM @given WHERE name = N'output'),
       target AS (SELECT i, j, value FROM @given WHERE name = N'target')
  INSERT INTO @positive_part_shifted
  SELECT positive_part.i AS i, positive_part.j AS j, positive_part.value - outputs.value * target.value + LOG(CAST(EXP(CASE WHEN output_shifted.value < -110 THEN -110 ELSE output_shifted.value END) + 1e0 AS FLOAT)) AS value
  FROM @positive_part AS positive_part
  JOIN outputs ON outputs.i = positive_part.i AND outputs.j = positive_part.j
  JOIN @output_shifted AS output_shifted ON output_shifted.i = positive_part.i AND output_shifted.j = positive_part.j
  JOIN target ON target.i = positive_part.i
  OPTION (RECOMPILE);

  -- losses = row_sum(positive_part_shifted)    [batch x 1]
  INSERT INTO @results
  SELECT N'losses', i, j, value FROM (
    SELECT positive_part_shifted.i AS i, 0 AS j, SUM(positive_part_shifted.value) AS value FROM @positive_part_shifted AS positive_part_shifted GROUP BY positive_part_shifted.i
  ) AS cells
  OPTION (RECOMPILE);
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_prediction_logistic(@given "dbo".nn_matrices READONLY, @batch INT, @units INT)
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

-- A layer's published weights, or in training (1) those of the checkpoint, or (2) those at which a step takes its gradients.
CREATE FUNCTION "dbo".nn_parameters(@version INT, @in_training INT, @layer INT) RETURNS TABLE AS RETURN
  SELECT parameter, i, j, value FROM "dbo".nn_version_tensor WHERE version = @version AND layer = @layer AND @in_training = 0
  UNION ALL
  SELECT parameter, i, j, value + (@in_training - 1) * ahead FROM "dbo".nn_checkpoint WHERE version = @version AND layer = @layer AND @in_training > 0;
GO

-- Each layer's output, and what it saves for the backward pass, given the matrix `input`.
CREATE FUNCTION "dbo".nn_forward(@version INT, @in_training INT, @examples "dbo".nn_matrices READONLY)
RETURNS @saved TABLE (layer INT, name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  DECLARE @given "dbo".nn_matrices;
  DECLARE @layer INT, @kind VARCHAR(40), @batch INT, @inputs INT, @units INT, @tokens INT;
  SELECT @layer = MIN(layer) FROM "dbo".nn_sized_layer WHERE version = @version AND kind <> 'embedding_bag'; -- nn_inputs has done that one.
  SELECT @batch = MAX(i) + 1 FROM @examples;
  INSERT INTO @given SELECT name, i, j, value FROM @examples WHERE name = 'input';
  WHILE EXISTS (SELECT 1 FROM "dbo".nn_sized_layer WHERE version = @version AND layer = @layer)
  BEGIN
    SELECT @kind = kind, @inputs = inputs, @units = units, @tokens = tokens
    FROM "dbo".nn_sized_layer WHERE version = @version AND layer = @layer;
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
    IF @kind = N'dense_prelu'
      INSERT INTO @saved SELECT @layer, name, i, j, value FROM "dbo".nn_forward_dense_prelu(@given, @batch, @inputs, @units, @tokens);
    IF @kind = N'dense_elu'
      INSERT INTO @saved SELECT @layer, name, i, j, value FROM "dbo".nn_forward_dense_elu(@given, @batch, @inputs, @units, @tokens);
    IF @kind = N'dense_selu'
      INSERT INTO @saved SELECT @layer, name, i, j, value FROM "dbo".nn_forward_dense_selu(@given, @batch, @inputs, @units, @tokens);
    IF @kind = N'dense_softplus'
      INSERT INTO @saved SELECT @layer, name, i, j, value FROM "dbo".nn_forward_dense_softplus(@given, @batch, @inputs, @units, @tokens);
    IF @kind = N'dense_silu'
      INSERT INTO @saved SELECT @layer, name, i, j, value FROM "dbo".nn_forward_dense_silu(@given, @batch, @inputs, @units, @tokens);
    IF @kind = N'dense_gelu'
      INSERT INTO @saved SELECT @layer, name, i, j, value FROM "dbo".nn_forward_dense_gelu(@given, @batch, @inputs, @units, @tokens);
    IF @kind = N'dense_gelu_tanh'
      INSERT INTO @saved SELECT @layer, name, i, j, value FROM "dbo".nn_forward_dense_gelu_tanh(@given, @batch, @inputs, @units, @tokens);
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
CREATE FUNCTION "dbo".nn_apply(@version INT, @in_training INT, @examples "dbo".nn_matrices READONLY)
RETURNS @answers TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  DECLARE @given "dbo".nn_matrices;
  DECLARE @layer INT, @units INT, @batch INT = (SELECT MAX(i) + 1 FROM @examples);
  DECLARE @kind VARCHAR(40) = (SELECT loss FROM "dbo".nn_version WHERE version = @version);
  SELECT TOP (1) @layer = layer, @units = units FROM "dbo".nn_sized_layer WHERE version = @version ORDER BY layer DESC;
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
    IF @kind = N'rectified_error'
      INSERT INTO @answers SELECT name, i, j, value FROM "dbo".nn_losses_rectified_error(@given, @batch, @units);
    IF @kind = N'squared_interval'
      INSERT INTO @answers SELECT name, i, j, value FROM "dbo".nn_losses_squared_interval(@given, @batch, @units);
    IF @kind = N'rectified_interval'
      INSERT INTO @answers SELECT name, i, j, value FROM "dbo".nn_losses_rectified_interval(@given, @batch, @units);
    IF @kind = N'logistic'
      INSERT INTO @answers SELECT name, i, j, value FROM "dbo".nn_losses_logistic(@given, @batch, @units);
    RETURN;
  END;
  IF @kind = N'cross_entropy'
    INSERT INTO @answers SELECT name, i, j, value FROM "dbo".nn_prediction_cross_entropy(@given, @batch, @units);
  IF @kind = N'padded_cross_entropy'
    INSERT INTO @answers SELECT name, i, j, value FROM "dbo".nn_prediction_padded_cross_entropy(@given, @batch, @units);
  IF @kind = N'squared_error'
    INSERT INTO @answers SELECT name, i, j, value FROM "dbo".nn_prediction_squared_error(@given, @batch, @units);
  IF @kind = N'rectified_error'
    INSERT INTO @answers SELECT name, i, j, value FROM "dbo".nn_prediction_rectified_error(@given, @batch, @units);
  IF @kind = N'squared_interval'
    INSERT INTO @answers SELECT name, i, j, value FROM "dbo".nn_prediction_squared_interval(@given, @batch, @units);
  IF @kind = N'rectified_interval'
    INSERT INTO @answers SELECT name, i, j, value FROM "dbo".nn_prediction_rectified_interval(@given, @batch, @units);
  IF @kind = N'logistic'
    INSERT INTO @answers SELECT name, i, j, value FROM "dbo".nn_prediction_logistic(@given, @batch, @units);
  RETURN;
END;
GO

-- Each example's loss, its best output and its score, a block at a time. The score is the log-odds of
-- the positive class, or else the first output.
CREATE FUNCTION "dbo".nn_scores(@version INT, @in_training INT, @positive INT, @examples "dbo".nn_examples READONLY)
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
CREATE FUNCTION "dbo".nn_backpropagate(@version INT, @in_training INT, @kind VARCHAR(40), @examples "dbo".nn_matrices READONLY)
RETURNS @pass TABLE (layer INT, name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  DECLARE @given "dbo".nn_matrices;
  DECLARE @layer INT, @bottom INT, @inputs INT, @units INT, @tokens INT, @wants_input_grad BIT;
  DECLARE @batch INT = (SELECT MAX(i) + 1 FROM @examples);
  SELECT @bottom = MIN(layer), @layer = MAX(layer) FROM "dbo".nn_sized_layer WHERE version = @version;
  SELECT @units = units FROM "dbo".nn_sized_layer WHERE version = @version AND layer = @layer;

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
  IF @kind = N'rectified_error'
    INSERT INTO @pass SELECT @layer + 1, name, i, j, value FROM "dbo".nn_loss_rectified_error(@given, @batch, @units);
  IF @kind = N'explain_rectified_error'
    INSERT INTO @pass SELECT @layer + 1, name, i, j, value FROM "dbo".nn_loss_explain_rectified_error(@given, @batch, @units);
  IF @kind = N'squared_interval'
    INSERT INTO @pass SELECT @layer + 1, name, i, j, value FROM "dbo".nn_loss_squared_interval(@given, @batch, @units);
  IF @kind = N'explain_squared_interval'
    INSERT INTO @pass SELECT @layer + 1, name, i, j, value FROM "dbo".nn_loss_explain_squared_interval(@given, @batch, @units);
  IF @kind = N'rectified_interval'
    INSERT INTO @pass SELECT @layer + 1, name, i, j, value FROM "dbo".nn_loss_rectified_interval(@given, @batch, @units);
  IF @kind = N'explain_rectified_interval'
    INSERT INTO @pass SELECT @layer + 1, name, i, j, value FROM "dbo".nn_loss_explain_rectified_interval(@given, @batch, @units);
  IF @kind = N'logistic'
    INSERT INTO @pass SELECT @layer + 1, name, i, j, value FROM "dbo".nn_loss_logistic(@given, @batch, @units);
  IF @kind = N'explain_logistic'
    INSERT INTO @pass SELECT @layer + 1, name, i, j, value FROM "dbo".nn_loss_explain_logistic(@given, @batch, @units);
  UPDATE @pass SET name = 'input_grad' WHERE name = 'output_grad';

  WHILE @layer >= @bottom
  BEGIN
    SELECT @kind = kind, @inputs = inputs, @units = units, @tokens = tokens,
           @wants_input_grad = CASE WHEN layer > @bottom OR (@in_training = 0 AND layer > 0) THEN 1 ELSE 0 END
    FROM "dbo".nn_sized_layer WHERE version = @version AND layer = @layer;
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
    IF @kind = N'dense_prelu'
      INSERT INTO @pass SELECT @layer, name, i, j, value FROM "dbo".nn_backward_dense_prelu(@given, @batch, @inputs, @units, @tokens, @wants_input_grad);
    IF @kind = N'dense_elu'
      INSERT INTO @pass SELECT @layer, name, i, j, value FROM "dbo".nn_backward_dense_elu(@given, @batch, @inputs, @units, @tokens, @wants_input_grad);
    IF @kind = N'dense_selu'
      INSERT INTO @pass SELECT @layer, name, i, j, value FROM "dbo".nn_backward_dense_selu(@given, @batch, @inputs, @units, @tokens, @wants_input_grad);
    IF @kind = N'dense_softplus'
      INSERT INTO @pass SELECT @layer, name, i, j, value FROM "dbo".nn_backward_dense_softplus(@given, @batch, @inputs, @units, @tokens, @wants_input_grad);
    IF @kind = N'dense_silu'
      INSERT INTO @pass SELECT @layer, name, i, j, value FROM "dbo".nn_backward_dense_silu(@given, @batch, @inputs, @units, @tokens, @wants_input_grad);
    IF @kind = N'dense_gelu'
      INSERT INTO @pass SELECT @layer, name, i, j, value FROM "dbo".nn_backward_dense_gelu(@given, @batch, @inputs, @units, @tokens, @wants_input_grad);
    IF @kind = N'dense_gelu_tanh'
      INSERT INTO @pass SELECT @layer, name, i, j, value FROM "dbo".nn_backward_dense_gelu_tanh(@given, @batch, @inputs, @units, @tokens, @wants_input_grad);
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
  FROM "dbo".nn_sized_layer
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
  DECLARE @context INT = (SELECT inputs FROM "dbo".nn_sized_layer WHERE version = @version AND layer = 0);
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
  DECLARE @lowered NVARCHAR(MAX) = LOWER(@token COLLATE Latin1_General_CI_AS);
  DECLARE @id INT = (
    SELECT TOP (1) id FROM "dbo".nn_version_label
    WHERE version = @version AND label + N'.' IN (@token + N'.', @lowered + N'.')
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

-- Each token is the one in whose share of the softmax a uniform draw falls, with the shares in the order
-- of the ids. The start and unknown tokens are never drawn. If nothing is allowed, the text ends.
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
  SELECT @context = MAX(CASE layer WHEN 0 THEN inputs END), @top = MAX(layer) FROM "dbo".nn_sized_layer WHERE version = @version;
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
          SELECT id, CAST(value AS FLOAT) - MAX(value) OVER () AS gap, ROW_NUMBER() OVER (ORDER BY value DESC, id) AS place
          FROM "dbo".nn_forward(@version, 0, @examples)
          JOIN "dbo".nn_version_label ON version = @version AND id = j
          WHERE layer = @top AND name = 'output' AND id NOT IN (0, 2)
            AND (NOT EXISTS (SELECT 1 FROM followers) OR label + N'.' IN (SELECT token + N'.' FROM followers))
        ),
        shares AS (
          SELECT id, CASE WHEN place = 1 THEN 1 WHEN gap > -700 * @temperature THEN EXP(gap / @temperature) ELSE 0 END AS share
          FROM ranked WHERE place <= COALESCE(NULLIF(@top_k, 0), place)
        ),
        summed AS (SELECT id, SUM(share) OVER (ORDER BY id ROWS UNBOUNDED PRECEDING) AS reached, SUM(share) OVER () AS total FROM shares)
      SELECT @drawn = COALESCE((
        SELECT MIN(id) FROM summed CROSS JOIN "dbo".nn_draw(@seed, CONCAT('sample:', @sample, ':', @pos)) WHERE reached >= draw * total), 1);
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

-- How a cell's text is read. T-SQL has no regular expressions, so these follow encode/read by hand.
CREATE FUNCTION "dbo".nn_is_mark(@cell NVARCHAR(MAX)) RETURNS BIT AS
BEGIN
  SET @cell = LTRIM(@cell);
  RETURN CASE WHEN -- The last is COPY's NULL: a backslash and an N.
  (lower(@cell) IN ('', 'na', 'n/a', '#n/a', 'nan', 'null', '?', '-', '--', '.', '#div/0!', '#value!', '#ref!', '#num!', '#name?')
   OR (@cell LIKE '_N' AND ascii(@cell) = 92)) THEN 1 WHEN @cell IS NOT NULL THEN 0 END;
END;
GO

CREATE FUNCTION "dbo".nn_truth(@cell NVARCHAR(MAX)) RETURNS FLOAT AS
BEGIN
  RETURN CASE WHEN lower(LTRIM(@cell)) IN ('true', 't', 'yes', 'y', 'on', '1') THEN 1e0
       WHEN lower(LTRIM(@cell)) IN ('false', 'f', 'no', 'n', 'off', '0') THEN 0e0 END;
END;
GO

-- A text with each digit as a 9, for LIKE.
CREATE FUNCTION "dbo".nn_nines(@cell NVARCHAR(400)) RETURNS NVARCHAR(400) AS
BEGIN
  RETURN REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(@cell COLLATE Latin1_General_BIN2,
    N'0', N'9'), N'1', N'9'), N'2', N'9'), N'3', N'9'), N'4', N'9'), N'5', N'9'), N'6', N'9'), N'7', N'9'), N'8', N'9');
END;
GO

-- A FLOAT cannot be infinite, so the largest stands in.
CREATE FUNCTION "dbo".nn_float(@cell NVARCHAR(400)) RETURNS FLOAT AS
BEGIN
  DECLARE @sign FLOAT = CASE WHEN @cell LIKE N'-%' THEN -1 ELSE 1 END;
  IF REPLACE(REPLACE(@cell, N'+', N''), N'-', N'') IN (N'inf', N'infinity') RETURN @sign * 1e308;
  IF @cell COLLATE Latin1_General_BIN2 NOT LIKE N'%[0-9]%' OR @cell COLLATE Latin1_General_BIN2 LIKE N'%[^0-9.e+-]%' RETURN NULL;
  IF @cell COLLATE Latin1_General_BIN2 LIKE N'%[0-9]e-[3-9][0-9][0-9]' RETURN 0;
  RETURN TRY_CAST(@cell AS FLOAT);
END;
GO

-- A number in which this mark stands between the thousands, or else NULL.
CREATE FUNCTION "dbo".nn_ungrouped(@cell NVARCHAR(400), @mark NCHAR(1)) RETURNS FLOAT AS
BEGIN
  DECLARE @shape NVARCHAR(400) = REPLACE("dbo".nn_nines(REPLACE(@cell COLLATE Latin1_General_BIN2, @mark, N'_')), N'_999', N'#');
  DECLARE @start INT = CASE WHEN LEFT(@cell, 1) IN (N'+', N'-') THEN 2 ELSE 1 END;
  IF CHARINDEX(N'#', @shape) - @start NOT BETWEEN 1 AND 3 OR SUBSTRING(@cell, @start, 1) = N'0' OR CHARINDEX(N'_', @shape) > 0
     OR @shape LIKE N'%#9%' OR @shape LIKE N'%e%' OR @shape LIKE N'%[.,]%#%'
    RETURN NULL;
  RETURN "dbo".nn_float(REPLACE(REPLACE(@cell COLLATE Latin1_General_BIN2, @mark, N''), N',', N'.'));
END;
GO

CREATE FUNCTION "dbo".nn_read_number(@cell NVARCHAR(MAX), @spelling VARCHAR(20)) RETURNS FLOAT AS
BEGIN
  IF @cell IS NULL OR LEN(@cell) > 390 RETURN NULL;
  DECLARE @n NVARCHAR(400) = LOWER(LTRIM(RTRIM(@cell)) COLLATE Latin1_General_CI_AS), @divisor FLOAT = 1;
  IF @spelling = 'comma' SET @n = REPLACE(REPLACE(REPLACE(@n COLLATE Latin1_General_BIN2, N'.', NCHAR(1)), N',', N'.'), NCHAR(1), N',');
  IF @n COLLATE Latin1_General_BIN2 NOT LIKE N'%[^0-9.]%' RETURN CASE WHEN @n LIKE N'%.%.%' THEN "dbo".nn_ungrouped(@n, N'.') ELSE "dbo".nn_float(@n) END;
  IF @spelling = 'boolean' AND "dbo".nn_truth(@n) IS NOT NULL RETURN "dbo".nn_truth(@n);
  -- Currencies, and other spaces and minus signs.
  SET @n = LTRIM(RTRIM(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(REPLACE(@n COLLATE Latin1_General_BIN2,
    NCHAR(36), N''), NCHAR(163), N''), NCHAR(165), N''), NCHAR(8364), N''), NCHAR(8377), N''),
    NCHAR(160), N' '), NCHAR(8239), N' '), NCHAR(8217), N' '), N'''', N' '), NCHAR(8722), N'-')));
  IF @n LIKE N'(%)' SET @n = N'-' + LTRIM(RTRIM(SUBSTRING(@n, 2, LEN(@n) - 2)));
  IF @n LIKE N'%[0-9]-' SET @n = N'-' + LEFT(@n, LEN(@n) - 1);
  IF RIGHT(@n, 1) = N'%' SELECT @n = RTRIM(LEFT(@n, LEN(@n) - 1)), @divisor = 100;
  RETURN COALESCE(
    "dbo".nn_ungrouped(@n, N' '), "dbo".nn_ungrouped(@n, N','),
    CASE WHEN @n LIKE N'%.%.%' OR @n LIKE N'%.%,%' THEN "dbo".nn_ungrouped(@n, N'.') END,
    "dbo".nn_float(REPLACE(@n, N',', N'.'))) / @divisor;
END;
GO

-- Seconds since 1970. A time with no zone is in UTC.
CREATE FUNCTION "dbo".nn_seconds(@moment DATETIMEOFFSET) RETURNS FLOAT AS
BEGIN
  RETURN DATEDIFF_BIG(millisecond, CAST('1970-01-01' AS DATETIMEOFFSET), @moment) / CAST(1000 AS FLOAT);
END;
GO

-- Only dates in digits, since the names of months depend on the connection's language.
CREATE FUNCTION "dbo".nn_read_moment(@cell NVARCHAR(MAX), @spelling VARCHAR(20)) RETURNS FLOAT AS
BEGIN
  DECLARE @t NVARCHAR(100) = LTRIM(RTRIM(LEFT(@cell, 100)));
  IF @spelling = 'ymd' AND @t LIKE N'[0-9][0-9][-./]%' SET @t = CASE WHEN LEFT(@t, 2) < N'69' THEN N'20' ELSE N'19' END + REPLACE(LEFT(@t, 6), N'.', N'-') + SUBSTRING(@t, 7, 100);
  IF @t NOT LIKE N'[0-9][0-9][0-9]%' AND @t LIKE N'[0-9]%[-./]%[-./][0-9][0-9]%'
  BEGIN
    DECLARE @end INT = CHARINDEX(N' ', @t + N' ');
    DECLARE @date NVARCHAR(100) = REPLACE(REPLACE(LEFT(@t, @end - 1), N'/', N'.'), N'-', N'.');
    DECLARE @a INT = TRY_CAST(PARSENAME(@date, 3) AS INT), @b INT = TRY_CAST(PARSENAME(@date, 2) AS INT), @year INT = TRY_CAST(PARSENAME(@date, 1) AS INT);
    DECLARE @month INT = CASE WHEN @b > 12 OR (@spelling = 'mdy' AND @a <= 12 AND CHARINDEX(N'.', LEFT(@t, @end)) = 0) THEN @a ELSE @b END;
    -- With no order to go by, only points or a day past the 12th tell the day from the month.
    IF @spelling NOT IN ('dmy', 'mdy') AND CHARINDEX(N'.', LEFT(@t, @end)) = 0 AND (@year < 100 OR (@a <= 12 AND @b <= 12)) RETURN NULL;
    SET @t = CONCAT(@year + CASE WHEN @year < 69 THEN 2000 WHEN @year < 100 THEN 1900 ELSE 0 END, N'-', @month, N'-', @a + @b - @month, SUBSTRING(@t, @end, 100));
  END;
  SET @t = REPLACE(@t, N'/', N'-');
  IF @t COLLATE Latin1_General_BIN2 LIKE N'[0-9][0-9][0-9][0-9]-[0-9]%-[0-9]%' RETURN "dbo".nn_seconds(TRY_CAST(@t AS DATETIMEOFFSET));
  RETURN NULL;
END;
GO

-- Years, months and days, and then a time.
CREATE FUNCTION "dbo".nn_read_duration(@cell NVARCHAR(MAX)) RETURNS FLOAT AS
BEGIN
  DECLARE @t NVARCHAR(100) = LOWER(REPLACE(LEFT(@cell, 100), N',', N'') COLLATE Latin1_General_CI_AS), @seconds FLOAT, @space INT;
  WHILE @t LIKE N'%[0-9] year%' OR @t LIKE N'%[0-9] mon%' OR @t LIKE N'%[0-9] day%'
  BEGIN
    SET @space = CHARINDEX(N' ', @t);
    SET @seconds = COALESCE(@seconds, 0) + "dbo".nn_float(LEFT(@t, @space - 1))
      * CASE SUBSTRING(@t, @space + 1, 3) WHEN N'yea' THEN 31557600 WHEN N'mon' THEN 2592000 WHEN N'day' THEN 86400 END;
    IF @seconds IS NULL RETURN NULL;
    SET @t = SUBSTRING(@t, CHARINDEX(N' ', @t + N' ', @space + 1) + 1, 100);
  END;
  IF @t = N'' RETURN @seconds;
  IF @t NOT LIKE N'%[0-9]:[0-5][0-9]%' RETURN NULL;
  DECLARE @colon INT = CHARINDEX(N':', @t);
  DECLARE @hours FLOAT = ABS("dbo".nn_float(LEFT(@t, @colon - 1))), @rest NVARCHAR(100) = SUBSTRING(@t, @colon + 3, 100);
  DECLARE @cut INT = PATINDEX(N'%[^0-9:.]%', @rest COLLATE Latin1_General_BIN2 + N' ');
  DECLARE @suffix NVARCHAR(100) = LTRIM(SUBSTRING(@rest, @cut, 100));
  IF @suffix IN (N'am', N'pm') SET @hours = @hours - CASE @hours WHEN 12 THEN 12 ELSE 0 END + CASE @suffix WHEN N'pm' THEN 12 ELSE 0 END;
  ELSE IF LEFT(@suffix, 1) NOT IN (N'', N'+', N'-') RETURN NULL;
  RETURN COALESCE(@seconds, 0) + CASE WHEN @t LIKE N'-%' THEN -1 ELSE 1 END * (
    3600 * @hours + 60 * "dbo".nn_float(SUBSTRING(@t, @colon + 1, 2)) + CASE WHEN @cut = 1 THEN 0 ELSE "dbo".nn_float(SUBSTRING(@rest, 2, @cut - 2)) END);
END;
GO

-- T-SQL cannot compose accents, so two Unicode forms of a text stay apart.
CREATE FUNCTION "dbo".nn_fold(@cell NVARCHAR(MAX)) RETURNS NVARCHAR(MAX) AS
BEGIN
  SET @cell = LTRIM(RTRIM(LOWER(@cell COLLATE Latin1_General_CI_AS)));
  DECLARE @shape NVARCHAR(400) = "dbo".nn_nines(LEFT(@cell, 400));
  IF REPLACE(@shape, N'9', N'') IN (N'.', N'-.') AND @cell LIKE N'%[0-9].0%' AND @cell NOT LIKE N'%.%[1-9]%' RETURN LEFT(@cell, CHARINDEX(N'.', @cell) - 1);
  IF REPLACE(@shape, N'9', N'') = N'.../' AND @cell LIKE N'%/32' RETURN LEFT(@cell, LEN(@cell) - 3);
  IF @cell LIKE N'%:%/128' RETURN LEFT(@cell, LEN(@cell) - 4);
  RETURN @cell;
END;
GO

-- Categories that fold to the same get '', since a third spelling could be either.
CREATE FUNCTION "dbo".nn_folded(@categories NVARCHAR(MAX)) RETURNS NVARCHAR(MAX) AS
BEGIN
  RETURN "dbo".nn_array((
    SELECT ',' + "dbo".nn_quoted(CASE WHEN sharing = 1 THEN folded ELSE N'' END) AS c
    FROM (SELECT place, folded, COUNT(*) OVER (PARTITION BY folded) AS sharing
          FROM (SELECT CAST(name AS INT) AS place, "dbo".nn_fold(content) COLLATE Latin1_General_BIN2 AS folded FROM "dbo".nn_members(@categories)) AS members) AS counted
    ORDER BY place FOR XML PATH('')));
END;
GO

CREATE FUNCTION "dbo".nn_place(@texts NVARCHAR(MAX), @text NVARCHAR(MAX)) RETURNS INT AS
BEGIN
  RETURN (SELECT MIN(CAST(name AS INT)) + 1 FROM "dbo".nn_members(@texts) WHERE content + N'.' = @text + N'.');
END;
GO

CREATE FUNCTION "dbo".nn_read_category(@cell NVARCHAR(MAX), @categories NVARCHAR(MAX), @folded NVARCHAR(MAX)) RETURNS FLOAT AS
BEGIN
  RETURN COALESCE("dbo".nn_place(@categories, LTRIM(RTRIM(@cell))), "dbo".nn_place(@folded, NULLIF("dbo".nn_fold(@cell), N'')),
                  CASE WHEN "dbo".nn_is_mark(@cell) = 0 THEN 0 END);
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

CREATE FUNCTION "dbo".nn_salted(@salt BIGINT, @cell NVARCHAR(MAX)) RETURNS FLOAT AS
BEGIN
  RETURN CASE WHEN @cell IS NOT NULL THEN floor(1e10 * "dbo".nn_random(@salt, @cell)) END;
END;
GO

CREATE FUNCTION "dbo".nn_probe(@statistic INT, @fold BIGINT, @a FLOAT, @b FLOAT) RETURNS BIGINT AS
BEGIN
  RETURN
    -- A lookup table is a sorted array of integers of 19 digits: 3 for the statistic, 1 for the fold, 10 for the key
    -- and 5 for the value. A probe is the first 14 of those, for the key of two cells.
    ((CAST(@statistic AS BIGINT) + 100) * 10 + @fold) * CAST(1e10 AS BIGINT)
      + (CAST(coalesce(@a + 1, 0) AS BIGINT) * 1048583 + CAST(coalesce(@b + 1, 0) AS BIGINT)) % CAST(9999999967 AS BIGINT);
END;
GO

-- The value that a lookup table has for a probe, or NULL. Each entry takes 20 characters of the JSON, so a binary search needs no parsing.
CREATE FUNCTION "dbo".nn_look_up(@entries NVARCHAR(MAX), @probe BIGINT) RETURNS BIGINT AS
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

-- Each word of a text, itself, with the one before, and in runs of four letters.
CREATE FUNCTION "dbo".nn_text_pieces(@cell NVARCHAR(MAX)) RETURNS @pieces TABLE (piece NVARCHAR(MAX) COLLATE Latin1_General_BIN2) AS
BEGIN
  DECLARE @at INT = 1, @start INT, @code INT, @letters INT = 0, @word NVARCHAR(MAX), @last_word NVARCHAR(MAX);
  SET @cell = LOWER(LEFT(@cell, 4000) COLLATE Latin1_General_CI_AS) + NCHAR(10);
  WHILE @at <= LEN(@cell)
  BEGIN
    SET @code = UNICODE(SUBSTRING(@cell COLLATE Latin1_General_BIN2, @at, 1));
    IF @code BETWEEN 48 AND 57
      OR @code BETWEEN 97 AND 122
      OR @code BETWEEN 192 AND 1535
      OR @code BETWEEN 1568 AND 2403
      OR @code BETWEEN 2406 AND 8191
      OR @code BETWEEN 40960 AND 55295
      SELECT @letters += 1, @at += 1;
    ELSE
    BEGIN
      SELECT @start = @at - @letters, @word = NULL;
      IF @letters = 0
        SET @at += CASE WHEN @code BETWEEN 55296 AND 56319 THEN 2 ELSE 1 END; -- A surrogate pair is one sign.
      IF @letters > 0 OR NOT (@code BETWEEN 1 AND 32
        OR @code BETWEEN 127 AND 160
        OR @code BETWEEN 8192 AND 8207
        OR @code BETWEEN 12288 AND 12288
        OR @code BETWEEN 65039 AND 65039
        OR @code BETWEEN 65279 AND 65279)
      BEGIN
        SET @word = SUBSTRING(@cell COLLATE Latin1_General_BIN2, @start, @at - @start);
        INSERT INTO @pieces
        SELECT @word
        UNION ALL SELECT @last_word + N' ' + @word WHERE @last_word IS NOT NULL
        UNION ALL SELECT N'#' + SUBSTRING(N'<' + @word + N'>', n + 1, 4) FROM "dbo".nn_series WHERE n < @letters - 1;
        SET @last_word = @word;
      END;
      SET @letters = 0;
    END;
  END;
  RETURN;
END;
GO

-- What the layer of pieces adds to a row's inputs. A version without one has no rows here.
CREATE FUNCTION "dbo".nn_bag(@version INT, @texts NVARCHAR(MAX)) RETURNS @bag TABLE (j INT, value FLOAT) AS
BEGIN
  DECLARE @pieces NVARCHAR(MAX) = (SELECT pieces FROM "dbo".nn_version_feature WHERE version = @version AND pieces IS NOT NULL);
  DECLARE @ids TABLE (id BIGINT);
  IF @pieces IS NULL RETURN;
  INSERT INTO @ids
  SELECT DISTINCT "dbo".nn_look_up(@pieces, "dbo".nn_probe(0, 0, "dbo".nn_salted(salt, piece), NULL))
  FROM (
    -- Each raw number that is read from a single value, with that value's place among a row's cells.
    SELECT first + part AS raw, CAST(place AS INTEGER) AS place, kind, CAST(part AS INTEGER) AS part, spelling, categories, folded, salt
    FROM (SELECT first, width, kind, spelling, categories, folded, salt, row_number() OVER (ORDER BY first ASC) AS place
          FROM "dbo".nn_version_feature WHERE version = @version AND kind NOT IN ('unused', 'vector')) AS features
    CROSS APPLY (SELECT n FROM "dbo".nn_range(0, width - 1)) AS each_part (part)
  ) AS f
  JOIN "dbo".nn_members(@texts) AS t ON CAST(t.name AS INT) + 1 = place
  CROSS APPLY "dbo".nn_text_pieces(CASE kind WHEN 'text' THEN t.content END);
  DECLARE @count FLOAT = (SELECT COUNT(id) FROM @ids);
  INSERT INTO @bag
  SELECT j, SUM(CASE WHEN id IS NULL THEN 0 ELSE value / SQRT(@count) END)
  FROM "dbo".nn_version_tensor JOIN (SELECT id, id AS wanted FROM @ids UNION ALL SELECT NULL, 0) AS ids ON wanted = i
  WHERE version = @version AND layer = 0 GROUP BY j;
  RETURN;
END;
GO

-- From a row's cells to its raw numbers, each with the cell that it has in the keys of statistics.
CREATE FUNCTION "dbo".nn_raw_numbers(@version INT, @numbers NVARCHAR(MAX), @texts NVARCHAR(MAX))
RETURNS @located TABLE (raw INT PRIMARY KEY, nn_raw FLOAT, nn_cell FLOAT) AS
BEGIN
  DECLARE @read TABLE (raw INT PRIMARY KEY, kind VARCHAR(20), part INT, x FLOAT);
  INSERT INTO @read
  SELECT raw, kind, part, CASE WHEN t.content IS NULL THEN n.value ELSE CASE f.kind
    WHEN N'number' THEN
      "dbo".nn_read_number(t.content, coalesce(f.spelling, ''))
    WHEN N'category' THEN
      CASE WHEN f.salt IS NULL
             THEN CAST(coalesce("dbo".nn_place(f.categories, t.content), "dbo".nn_read_category(t.content, f.categories, f.folded)) AS FLOAT)
           WHEN "dbo".nn_is_mark(t.content) = CAST(0 AS BIT) THEN "dbo".nn_salted(f.salt, "dbo".nn_fold(t.content)) END
    WHEN N'moment' THEN
      "dbo".nn_read_moment(t.content, coalesce(f.spelling, ''))
    WHEN N'duration' THEN
      "dbo".nn_read_duration(t.content)
    WHEN N'text' THEN
      CAST(nullif(LEN(t.content), 0) AS FLOAT)
  END END
  FROM (
    -- Each raw number that is read from a single value, with that value's place among a row's cells.
    SELECT first + part AS raw, CAST(place AS INTEGER) AS place, kind, CAST(part AS INTEGER) AS part, spelling, categories, folded, salt
    FROM (SELECT first, width, kind, spelling, categories, folded, salt, row_number() OVER (ORDER BY first ASC) AS place
          FROM "dbo".nn_version_feature WHERE version = @version AND kind NOT IN ('unused', 'vector')) AS features
    CROSS APPLY (SELECT n FROM "dbo".nn_range(0, width - 1)) AS each_part (part)
  ) AS f
  LEFT JOIN "dbo".nn_cells(@numbers) AS n ON n.j + 1 = place
  LEFT JOIN "dbo".nn_members(@texts) AS t ON CAST(t.name AS INT) + 1 = place;
  DECLARE @parts TABLE (raw INT PRIMARY KEY, kind VARCHAR(20), x FLOAT);
  INSERT INTO @parts SELECT raw, kind, CASE WHEN abs(x) < 1e-150 AND x <> 0 THEN 0
    WHEN f.kind = N'moment' AND f.part = 0 THEN CASE WHEN abs(x) < 1e14 THEN x END
    WHEN f.kind = N'moment' AND f.part = 1 THEN CASE WHEN abs(x) < 1e14 THEN x / 31556952 - floor(x / 31556952) END
    WHEN f.kind = N'moment' AND f.part = 2 THEN CASE WHEN abs(x) < 1e14 THEN floor(x / 86400 + 3) - 7 * floor((x / 86400 + 3) / 7) END
    WHEN f.kind = N'moment' AND f.part = 3 THEN CASE WHEN abs(x) < 1e14 THEN x - 86400 * floor(x / 86400) END
    ELSE x END FROM @read AS f;
  INSERT INTO @located
  SELECT f.raw, x,
    -- A category is its own cell, and a number has one of 128 by where it lies among its bins. The odd offset keeps round
    -- numbers off the borders, where engines might round them differently.
    CASE WHEN f.kind = 'category' THEN x
         WHEN x < 1e308 OR -x < 1e308 THEN floor(128 * filled + 0.4871) END
  FROM @parts AS f LEFT JOIN (
    SELECT s.raw, AVG(CASE WHEN x <= start THEN 0 WHEN x >= stop THEN 1 ELSE (x - start) / (stop - start) END) AS filled
    FROM "dbo".nn_version_input AS s JOIN @parts AS r ON r.raw = s.raw WHERE version = @version AND role = 'bin' GROUP BY s.raw
  ) AS bins ON bins.raw = f.raw;
  RETURN;
END;
GO

CREATE FUNCTION "dbo".nn_locate(@version INT, @numbers NVARCHAR(MAX), @texts NVARCHAR(MAX))
RETURNS @arrays TABLE (nn_raw NVARCHAR(MAX), nn_cell NVARCHAR(MAX)) AS
BEGIN
  DECLARE @located TABLE (raw INT PRIMARY KEY, nn_raw FLOAT, nn_cell FLOAT);
  INSERT INTO @located SELECT raw, nn_raw, nn_cell FROM "dbo".nn_raw_numbers(@version, @numbers, @texts);
  INSERT INTO @arrays
  SELECT "dbo".nn_array((SELECT ',' + "dbo".nn_numeral(nn_raw) AS c FROM @located ORDER BY raw FOR XML PATH(''))),
         "dbo".nn_array((SELECT ',' + "dbo".nn_numeral(nn_cell) AS c FROM @located ORDER BY raw FOR XML PATH('')));
  RETURN;
END;
GO

-- The network's inputs: those of single values, of vectors and of statistics. Then comes the sum of the vectors of its text's pieces.
CREATE FUNCTION "dbo".nn_inputs(@version INT, @numbers NVARCHAR(MAX), @texts NVARCHAR(MAX), @elements NVARCHAR(MAX), @fold BIGINT) RETURNS NVARCHAR(MAX) AS
BEGIN
  DECLARE @located TABLE (raw INT PRIMARY KEY, nn_raw FLOAT, nn_cell FLOAT);
  DECLARE @probes TABLE (j INT PRIMARY KEY, nn_probe BIGINT);
  DECLARE @gaps TABLE (j INT PRIMARY KEY, gap FLOAT);
  INSERT INTO @located SELECT raw, nn_raw, nn_cell FROM "dbo".nn_raw_numbers(@version, @numbers, @texts);
  DECLARE @singles INT = (SELECT COUNT(*) FROM @located);
  INSERT INTO @located SELECT @singles + j + 1, value, NULL FROM "dbo".nn_cells(@elements);
  INSERT INTO @probes
  SELECT j, "dbo".nn_probe(s.statistic, nn_own_fold, (SELECT nn_cell FROM @located WHERE raw = s.raw),
    CASE WHEN s.salt IS NULL THEN (SELECT nn_cell FROM @located WHERE raw = s.other_raw)
         WHEN abs((SELECT nn_raw FROM @located WHERE raw = s.raw)) < 9e15 THEN "dbo".nn_salted(s.salt, CAST(CAST(floor(1000 * (SELECT nn_raw FROM @located WHERE raw = s.raw) + 0.5) AS BIGINT) AS NVARCHAR(MAX))) END)
  FROM "dbo".nn_version_input AS s CROSS JOIN (SELECT @fold AS nn_own_fold) AS folds WHERE version = @version AND role = 'statistic';
  INSERT INTO @gaps
  SELECT j, CAST("dbo".nn_look_up(nn_entries, nn_probe) - 50000 AS FLOAT) / 10000
  FROM (SELECT s.j, nn_probe, CASE @fold WHEN 0 THEN entries ELSE fold_entries END AS nn_entries
        FROM "dbo".nn_version_input AS s JOIN @probes AS p ON p.j = s.j WHERE version = @version) AS probes;
  IF NOT EXISTS (SELECT 1 FROM "dbo".nn_version_input WHERE version = @version)
    SET @version = "dbo".nn_outlasted(@version);
  RETURN "dbo".nn_array((
    SELECT ',' + "dbo".nn_numeral(value) AS c
    FROM (
      SELECT 1 AS part, j,
        CASE WHEN x < s.start THEN s.low
             WHEN -x < -s.stop THEN CASE WHEN s.start = s.stop THEN s.low ELSE s.high END -- Negated, since NaN is above every number.
             WHEN x < s.stop AND s.start = s.low AND s.stop = s.high THEN x -- A wide ramp would round it.
             WHEN x < s.stop THEN s.low + (s.high - s.low) * ((x - s.start) / (s.stop - s.start))
             WHEN x = s.stop THEN s.high
             ELSE s.blank END AS value
      FROM (
        SELECT i.j, start, stop, low, high, blank, CASE role WHEN 'statistic' THEN gap ELSE nn_raw END AS x
        FROM "dbo".nn_version_input AS i JOIN @located AS n ON n.raw = i.raw LEFT JOIN @gaps AS g ON g.j = i.j WHERE version = @version
      ) AS s
      UNION ALL SELECT 2, j, value FROM "dbo".nn_bag(@version, @texts)
    ) AS inputs ORDER BY part, j FOR XML PATH('')));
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
  DECLARE @decided INT = (SELECT "dbo".nn_decide(@answer, threshold_class, threshold) FROM "dbo".nn_version WHERE version = @version);
  INSERT INTO @path
  SELECT 'input', i, j, value FROM "dbo".nn_path(@ends, 32, @inputs)
  UNION ALL
  SELECT 'target', n, 0, @decided FROM "dbo".nn_series WHERE n < 32;
  INSERT INTO @ends SELECT name, i, j, value FROM "dbo".nn_backpropagate(@version, 0, @loss, @path) WHERE layer = 1 AND name = 'input_grad';
  INSERT INTO @attributed
  SELECT @answer, "dbo".nn_array((
    SELECT ',' + "dbo".nn_numeral(value) AS c FROM "dbo".nn_shares(@ends, 32, @inputs) ORDER BY j FOR XML PATH('')));
  SET @version = "dbo".nn_outlasted(@version);
  RETURN;
END;
GO

-- A row's predicted label and its probability, or else its value, and all the outputs. A signature says which
-- columns the caller was written for.
CREATE FUNCTION "dbo".nn_answer(@model NVARCHAR(MAX), @signature BIGINT, @numbers NVARCHAR(MAX), @texts NVARCHAR(MAX), @elements NVARCHAR(MAX))
RETURNS @answer TABLE (nn_label NVARCHAR(MAX) COLLATE Latin1_General_BIN2, nn_value FLOAT, nn_probability FLOAT, nn_outputs NVARCHAR(MAX), nn_threshold FLOAT) AS
BEGIN
  DECLARE @version INT = "dbo".nn_published(@model, 'table'), @layer INT = 1, @kind VARCHAR(40), @inputs INT, @units INT, @flow NVARCHAR(MAX);
  IF @signature <> (SELECT signature FROM "dbo".nn_version WHERE version = @version)
    SET @version = "dbo".nn_fail(CONCAT(N'model "', @model, N'" has changed since this view was made. Make the view again'));
  SET @flow = "dbo".nn_inputs(@version, @numbers, @texts, @elements, 0);
  WHILE EXISTS (SELECT 1 FROM "dbo".nn_version_layer WHERE version = @version AND layer = @layer)
  BEGIN
    SELECT @kind = kind, @inputs = inputs, @units = units FROM "dbo".nn_sized_layer WHERE version = @version AND layer = @layer;
    IF @kind = N'dense_relu'
      SELECT @flow = nn_output FROM (SELECT 1 AS one) AS start
      CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
        SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
          SELECT 0 AS i, sum.j AS j, CASE WHEN sum.value > 0 THEN sum.value ELSE 0 END AS value
          FROM (
            SELECT 0 AS i, product.j AS j, product.value + bias.value AS value
            FROM (
              SELECT input.i AS i, weight.i AS j, SUM(input.value * weight.value) AS value
              FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(@flow)) AS input JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = @version AND layer = @layer AND parameter = N'weight') AS weight ON weight.j = input.j
              WHERE (input.value <> 0 OR input.j = 0) AND (weight.value <> 0 OR weight.j = 0)
              GROUP BY input.i, weight.i
            ) AS product
            JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = @version AND layer = @layer AND parameter = N'bias') AS bias ON bias.i = product.j
          ) AS sum
        ) AS cells ORDER BY j FOR XML PATH('')
      )) AS nn_output) AS nn_output_step;
    IF @kind = N'dense_tanh'
      SELECT @flow = nn_output FROM (SELECT 1 AS one) AS start
      CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
        SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
          SELECT 0 AS i, sum.j AS j, CASE WHEN ABS(sum.value) > 20 THEN SIGN(sum.value) ELSE 1 - 2 / (EXP(2 * (sum.value)) + 1) END AS value
          FROM (
            SELECT 0 AS i, product.j AS j, product.value + bias.value AS value
            FROM (
              SELECT input.i AS i, weight.i AS j, SUM(input.value * weight.value) AS value
              FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(@flow)) AS input JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = @version AND layer = @layer AND parameter = N'weight') AS weight ON weight.j = input.j
              WHERE (input.value <> 0 OR input.j = 0) AND (weight.value <> 0 OR weight.j = 0)
              GROUP BY input.i, weight.i
            ) AS product
            JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = @version AND layer = @layer AND parameter = N'bias') AS bias ON bias.i = product.j
          ) AS sum
        ) AS cells ORDER BY j FOR XML PATH('')
      )) AS nn_output) AS nn_output_step;
    IF @kind = N'dense_sigmoid'
      SELECT @flow = nn_output FROM (SELECT 1 AS one) AS start
      CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
        SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
          SELECT 0 AS i, input_scaled.j AS j, 0.5e0 * CASE WHEN ABS(input_scaled.value) > 20 THEN SIGN(input_scaled.value) ELSE 1 - 2 / (EXP(2 * (input_scaled.value)) + 1) END + 0.5e0 AS value
          FROM (
            SELECT 0 AS i, product.j AS j, 0.5e0 * (product.value + bias.value) AS value
            FROM (
              SELECT input.i AS i, weight.i AS j, SUM(input.value * weight.value) AS value
              FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(@flow)) AS input JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = @version AND layer = @layer AND parameter = N'weight') AS weight ON weight.j = input.j
              WHERE (input.value <> 0 OR input.j = 0) AND (weight.value <> 0 OR weight.j = 0)
              GROUP BY input.i, weight.i
            ) AS product
            JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = @version AND layer = @layer AND parameter = N'bias') AS bias ON bias.i = product.j
          ) AS input_scaled
        ) AS cells ORDER BY j FOR XML PATH('')
      )) AS nn_output) AS nn_output_step;
    IF @kind = N'dense'
      SELECT @flow = nn_output FROM (SELECT 1 AS one) AS start
      CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
        SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
          SELECT 0 AS i, product.j AS j, product.value + bias.value AS value
          FROM (
            SELECT input.i AS i, weight.i AS j, SUM(input.value * weight.value) AS value
            FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(@flow)) AS input JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = @version AND layer = @layer AND parameter = N'weight') AS weight ON weight.j = input.j
            WHERE (input.value <> 0 OR input.j = 0) AND (weight.value <> 0 OR weight.j = 0)
            GROUP BY input.i, weight.i
          ) AS product
          JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = @version AND layer = @layer AND parameter = N'bias') AS bias ON bias.i = product.j
        ) AS cells ORDER BY j FOR XML PATH('')
      )) AS nn_output) AS nn_output_step;
    IF @kind = N'dense_prelu'
      SELECT @flow = nn_output FROM (SELECT 1 AS one) AS start
      CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
        SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
          SELECT 0 AS i, product.j AS j, product.value + bias.value AS value
          FROM (
            SELECT input.i AS i, weight.i AS j, SUM(input.value * weight.value) AS value
            FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(@flow)) AS input JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = @version AND layer = @layer AND parameter = N'weight') AS weight ON weight.j = input.j
            WHERE (input.value <> 0 OR input.j = 0) AND (weight.value <> 0 OR weight.j = 0)
            GROUP BY input.i, weight.i
          ) AS product
          JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = @version AND layer = @layer AND parameter = N'bias') AS bias ON bias.i = product.j
        ) AS cells ORDER BY j FOR XML PATH('')
      )) AS nn_sum) AS nn_sum_step
      CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
        SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
          SELECT 0 AS i, positive_part.j AS j, positive_part.value + (sum.value - positive_part.value) * slope.value AS value
          FROM (
            SELECT 0 AS i, sum.j AS j, CASE WHEN sum.value > 0 THEN sum.value ELSE 0 END AS value
            FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(nn_sum)) AS sum
          ) AS positive_part
          JOIN (SELECT 0 AS i, j, value FROM "dbo".nn_cells(nn_sum)) AS sum ON sum.j = positive_part.j
          JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = @version AND layer = @layer AND parameter = N'slope') AS slope ON slope.i = positive_part.j
        ) AS cells ORDER BY j FOR XML PATH('')
      )) AS nn_output) AS nn_output_step;
    IF @kind = N'dense_elu'
      SELECT @flow = nn_output FROM (SELECT 1 AS one) AS start
      CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
        SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
          SELECT 0 AS i, product.j AS j, product.value + bias.value AS value
          FROM (
            SELECT input.i AS i, weight.i AS j, SUM(input.value * weight.value) AS value
            FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(@flow)) AS input JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = @version AND layer = @layer AND parameter = N'weight') AS weight ON weight.j = input.j
            WHERE (input.value <> 0 OR input.j = 0) AND (weight.value <> 0 OR weight.j = 0)
            GROUP BY input.i, weight.i
          ) AS product
          JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = @version AND layer = @layer AND parameter = N'bias') AS bias ON bias.i = product.j
        ) AS cells ORDER BY j FOR XML PATH('')
      )) AS nn_sum) AS nn_sum_step
      CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
        SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
          SELECT 0 AS i, sum.j AS j, CASE WHEN sum.value > 0 THEN sum.value ELSE 0 END AS value
          FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(nn_sum)) AS sum
        ) AS cells ORDER BY j FOR XML PATH('')
      )) AS nn_positive_part) AS nn_positive_part_step
      CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
        SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
          SELECT 0 AS i, positive_part.j AS j, positive_part.value + (EXP(CASE WHEN sum_shifted.value < -110 THEN -110 ELSE sum_shifted.value END) - 1e0) AS value
          FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(nn_positive_part)) AS positive_part
          JOIN (
            SELECT 0 AS i, sum.j AS j, sum.value - positive_part.value AS value
            FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(nn_sum)) AS sum
            JOIN (SELECT 0 AS i, j, value FROM "dbo".nn_cells(nn_positive_part)) AS positive_part ON positive_part.j = sum.j
          ) AS sum_shifted ON sum_shifted.j = positive_part.j
        ) AS cells ORDER BY j FOR XML PATH('')
      )) AS nn_output) AS nn_output_step;
    IF @kind = N'dense_selu'
      SELECT @flow = nn_output FROM (SELECT 1 AS one) AS start
      CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
        SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
          SELECT 0 AS i, product.j AS j, product.value + bias.value AS value
          FROM (
            SELECT input.i AS i, weight.i AS j, SUM(input.value * weight.value) AS value
            FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(@flow)) AS input JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = @version AND layer = @layer AND parameter = N'weight') AS weight ON weight.j = input.j
            WHERE (input.value <> 0 OR input.j = 0) AND (weight.value <> 0 OR weight.j = 0)
            GROUP BY input.i, weight.i
          ) AS product
          JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = @version AND layer = @layer AND parameter = N'bias') AS bias ON bias.i = product.j
        ) AS cells ORDER BY j FOR XML PATH('')
      )) AS nn_sum) AS nn_sum_step
      CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
        SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
          SELECT 0 AS i, sum.j AS j, CASE WHEN sum.value > 0 THEN sum.value ELSE 0 END AS value
          FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(nn_sum)) AS sum
        ) AS cells ORDER BY j FOR XML PATH('')
      )) AS nn_positive_part) AS nn_positive_part_step
      CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
        SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
          SELECT 0 AS i, positive_part.j AS j, 1.0507009873554805e0 * (positive_part.value + 1.6732632423543772e0 * (EXP(CASE WHEN sum_shifted.value < -110 THEN -110 ELSE sum_shifted.value END) - 1e0)) AS value
          FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(nn_positive_part)) AS positive_part
          JOIN (
            SELECT 0 AS i, sum.j AS j, sum.value - positive_part.value AS value
            FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(nn_sum)) AS sum
            JOIN (SELECT 0 AS i, j, value FROM "dbo".nn_cells(nn_positive_part)) AS positive_part ON positive_part.j = sum.j
          ) AS sum_shifted ON sum_shifted.j = positive_part.j
        ) AS cells ORDER BY j FOR XML PATH('')
      )) AS nn_output) AS nn_output_step;
    IF @kind = N'dense_softplus'
      SELECT @flow = nn_output FROM (SELECT 1 AS one) AS start
      CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
        SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
          SELECT 0 AS i, product.j AS j, product.value + bias.value AS value
          FROM (
            SELECT input.i AS i, weight.i AS j, SUM(input.value * weight.value) AS value
            FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(@flow)) AS input JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = @version AND layer = @layer AND parameter = N'weight') AS weight ON weight.j = input.j
            WHERE (input.value <> 0 OR input.j = 0) AND (weight.value <> 0 OR weight.j = 0)
            GROUP BY input.i, weight.i
          ) AS product
          JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = @version AND layer = @layer AND parameter = N'bias') AS bias ON bias.i = product.j
        ) AS cells ORDER BY j FOR XML PATH('')
      )) AS nn_sum) AS nn_sum_step
      CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
        SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
          SELECT 0 AS i, sum.j AS j, CASE WHEN sum.value > 0 THEN sum.value ELSE 0 END AS value
          FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(nn_sum)) AS sum
        ) AS cells ORDER BY j FOR XML PATH('')
      )) AS nn_positive_part) AS nn_positive_part_step
      CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
        SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
          SELECT 0 AS i, positive_part.j AS j, positive_part.value + LOG(CAST(EXP(CASE WHEN sum_shifted.value < -110 THEN -110 ELSE sum_shifted.value END) + 1e0 AS FLOAT)) AS value
          FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(nn_positive_part)) AS positive_part
          JOIN (
            SELECT 0 AS i, sum.j AS j, sum.value - 2e0 * positive_part.value AS value
            FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(nn_sum)) AS sum
            JOIN (SELECT 0 AS i, j, value FROM "dbo".nn_cells(nn_positive_part)) AS positive_part ON positive_part.j = sum.j
          ) AS sum_shifted ON sum_shifted.j = positive_part.j
        ) AS cells ORDER BY j FOR XML PATH('')
      )) AS nn_output) AS nn_output_step;
    IF @kind = N'dense_silu'
      SELECT @flow = nn_output FROM (SELECT 1 AS one) AS start
      CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
        SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
          SELECT 0 AS i, product.j AS j, product.value + bias.value AS value
          FROM (
            SELECT input.i AS i, weight.i AS j, SUM(input.value * weight.value) AS value
            FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(@flow)) AS input JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = @version AND layer = @layer AND parameter = N'weight') AS weight ON weight.j = input.j
            WHERE (input.value <> 0 OR input.j = 0) AND (weight.value <> 0 OR weight.j = 0)
            GROUP BY input.i, weight.i
          ) AS product
          JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = @version AND layer = @layer AND parameter = N'bias') AS bias ON bias.i = product.j
        ) AS cells ORDER BY j FOR XML PATH('')
      )) AS nn_sum) AS nn_sum_step
      CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
        SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
          SELECT 0 AS i, sum.j AS j, sum.value * (0.5e0 * CASE WHEN ABS(sum_scaled.value) > 20 THEN SIGN(sum_scaled.value) ELSE 1 - 2 / (EXP(2 * (sum_scaled.value)) + 1) END + 0.5e0) AS value
          FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(nn_sum)) AS sum
          JOIN (
            SELECT 0 AS i, sum.j AS j, 0.5e0 * sum.value AS value
            FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(nn_sum)) AS sum
          ) AS sum_scaled ON sum_scaled.j = sum.j
        ) AS cells ORDER BY j FOR XML PATH('')
      )) AS nn_output) AS nn_output_step;
    IF @kind = N'dense_gelu'
      SELECT @flow = nn_output FROM (SELECT 1 AS one) AS start
      CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
        SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
          SELECT 0 AS i, product.j AS j, product.value + bias.value AS value
          FROM (
            SELECT input.i AS i, weight.i AS j, SUM(input.value * weight.value) AS value
            FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(@flow)) AS input JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = @version AND layer = @layer AND parameter = N'weight') AS weight ON weight.j = input.j
            WHERE (input.value <> 0 OR input.j = 0) AND (weight.value <> 0 OR weight.j = 0)
            GROUP BY input.i, weight.i
          ) AS product
          JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = @version AND layer = @layer AND parameter = N'bias') AS bias ON bias.i = product.j
        ) AS cells ORDER BY j FOR XML PATH('')
      )) AS nn_sum) AS nn_sum_step
      CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
        SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
          SELECT 0 AS i, sum.j AS j, sum.value * (1e0 - sum_shifted.value * sum_shifted.value) + 6e0 * sum_shifted.value AS value
          FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(nn_sum)) AS sum
          JOIN (
            SELECT 0 AS i, sum.j AS j, CASE WHEN sum.value > 6e0 THEN 1e0 ELSE 0e0 END - CASE WHEN (-6e0) > sum.value THEN 1e0 ELSE 0e0 END AS value
            FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(nn_sum)) AS sum
          ) AS sum_shifted ON sum_shifted.j = sum.j
        ) AS cells ORDER BY j FOR XML PATH('')
      )) AS nn_clipped) AS nn_clipped_step
      CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
        SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
          SELECT 0 AS i, sum.j AS j, sum.value * (0.5e0 * CASE WHEN ABS(clipped_square_scaled.value) > 20 THEN SIGN(clipped_square_scaled.value) ELSE 1 - 2 / (EXP(2 * (clipped_square_scaled.value)) + 1) END + 0.5e0) AS value
          FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(nn_sum)) AS sum
          JOIN (
            SELECT 0 AS i, clipped_square.j AS j, ((((((1.80561697e-9 * clipped_square.value + (-1.33446434e-7)) * clipped_square.value + 3.96910986e-6) * clipped_square.value + (-5.52401614e-5)) * clipped_square.value + (-3.31299843e-5)) * clipped_square.value + 0.0363342835e0) * clipped_square.value + 0.797884216e0) * clipped.value AS value
            FROM (
              SELECT 0 AS i, clipped.j AS j, clipped.value * clipped.value AS value
              FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(nn_clipped)) AS clipped
            ) AS clipped_square
            JOIN (SELECT 0 AS i, j, value FROM "dbo".nn_cells(nn_clipped)) AS clipped ON clipped.j = clipped_square.j
          ) AS clipped_square_scaled ON clipped_square_scaled.j = sum.j
        ) AS cells ORDER BY j FOR XML PATH('')
      )) AS nn_output) AS nn_output_step;
    IF @kind = N'dense_gelu_tanh'
      SELECT @flow = nn_output FROM (SELECT 1 AS one) AS start
      CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
        SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
          SELECT 0 AS i, product.j AS j, product.value + bias.value AS value
          FROM (
            SELECT input.i AS i, weight.i AS j, SUM(input.value * weight.value) AS value
            FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(@flow)) AS input JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = @version AND layer = @layer AND parameter = N'weight') AS weight ON weight.j = input.j
            WHERE (input.value <> 0 OR input.j = 0) AND (weight.value <> 0 OR weight.j = 0)
            GROUP BY input.i, weight.i
          ) AS product
          JOIN (SELECT i, j, value FROM "dbo".nn_version_tensor WHERE version = @version AND layer = @layer AND parameter = N'bias') AS bias ON bias.i = product.j
        ) AS cells ORDER BY j FOR XML PATH('')
      )) AS nn_sum) AS nn_sum_step
      CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
        SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
          SELECT 0 AS i, sum.j AS j, sum.value * (0.5e0 * CASE WHEN ABS(clipped_scaled.value) > 20 THEN SIGN(clipped_scaled.value) ELSE 1 - 2 / (EXP(2 * (clipped_scaled.value)) + 1) END + 0.5e0) AS value
          FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(nn_sum)) AS sum
          JOIN (
            SELECT 0 AS i, clipped.j AS j, (0.035677408136300125e0 * (clipped.value * clipped.value) + 0.7978845608028654e0) * clipped.value AS value
            FROM (
              SELECT 0 AS i, sum.j AS j, sum.value * (1e0 - sum_shifted.value * sum_shifted.value) + 6e0 * sum_shifted.value AS value
              FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(nn_sum)) AS sum
              JOIN (
                SELECT 0 AS i, sum.j AS j, CASE WHEN sum.value > 6e0 THEN 1e0 ELSE 0e0 END - CASE WHEN (-6e0) > sum.value THEN 1e0 ELSE 0e0 END AS value
                FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(nn_sum)) AS sum
              ) AS sum_shifted ON sum_shifted.j = sum.j
            ) AS clipped
          ) AS clipped_scaled ON clipped_scaled.j = sum.j
        ) AS cells ORDER BY j FOR XML PATH('')
      )) AS nn_output) AS nn_output_step;
    SET @layer += 1;
  END;
  SELECT @kind = loss FROM "dbo".nn_version WHERE version = @version;
  IF @kind = N'cross_entropy'
    SELECT @flow = nn_prediction FROM (SELECT 1 AS one) AS start
    CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
      SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
        SELECT 0 AS i, shifted_logits.j AS j, EXP(CASE WHEN shifted_logits.value < -110 THEN -110 ELSE shifted_logits.value END) AS value
        FROM (
          SELECT 0 AS i, outputs.j AS j, outputs.value - max_logit.value AS value
          FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(@flow)) AS outputs
          CROSS JOIN (
            SELECT outputs.i AS i, 0 AS j, MAX(outputs.value) AS value FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(@flow)) AS outputs GROUP BY outputs.i
          ) AS max_logit
        ) AS shifted_logits
      ) AS cells ORDER BY j FOR XML PATH('')
    )) AS nn_exp_logits) AS nn_exp_logits_step
    CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
      SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
        SELECT 0 AS i, exp_logits.j AS j, exp_logits.value / sum_exp.value AS value
        FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(nn_exp_logits)) AS exp_logits
        CROSS JOIN (
          SELECT exp_logits.i AS i, 0 AS j, SUM(exp_logits.value) AS value FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(nn_exp_logits)) AS exp_logits GROUP BY exp_logits.i
        ) AS sum_exp
      ) AS cells ORDER BY j FOR XML PATH('')
    )) AS nn_prediction) AS nn_prediction_step;
  IF @kind = N'padded_cross_entropy'
    SELECT @flow = nn_prediction FROM (SELECT 1 AS one) AS start
    CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
      SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
        SELECT 0 AS i, shifted_logits.j AS j, EXP(CASE WHEN shifted_logits.value < -110 THEN -110 ELSE shifted_logits.value END) AS value
        FROM (
          SELECT 0 AS i, outputs.j AS j, outputs.value - max_logit.value AS value
          FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(@flow)) AS outputs
          CROSS JOIN (
            SELECT outputs.i AS i, 0 AS j, MAX(outputs.value) AS value FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(@flow)) AS outputs GROUP BY outputs.i
          ) AS max_logit
        ) AS shifted_logits
      ) AS cells ORDER BY j FOR XML PATH('')
    )) AS nn_exp_logits) AS nn_exp_logits_step
    CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
      SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
        SELECT 0 AS i, exp_logits.j AS j, exp_logits.value / sum_exp.value AS value
        FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(nn_exp_logits)) AS exp_logits
        CROSS JOIN (
          SELECT exp_logits.i AS i, 0 AS j, SUM(exp_logits.value) AS value FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(nn_exp_logits)) AS exp_logits GROUP BY exp_logits.i
        ) AS sum_exp
      ) AS cells ORDER BY j FOR XML PATH('')
    )) AS nn_prediction) AS nn_prediction_step;
  IF @kind = N'squared_error'
    SELECT @flow = nn_prediction FROM (SELECT 1 AS one) AS start
    CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
      SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
        SELECT 0 AS i, outputs.j AS j, outputs.value AS value
        FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(@flow)) AS outputs
      ) AS cells ORDER BY j FOR XML PATH('')
    )) AS nn_prediction) AS nn_prediction_step;
  IF @kind = N'rectified_error'
    SELECT @flow = nn_prediction FROM (SELECT 1 AS one) AS start
    CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
      SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
        SELECT 0 AS i, outputs.j AS j, CASE WHEN outputs.value > 0 THEN outputs.value ELSE 0 END AS value
        FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(@flow)) AS outputs
      ) AS cells ORDER BY j FOR XML PATH('')
    )) AS nn_prediction) AS nn_prediction_step;
  IF @kind = N'squared_interval'
    SELECT @flow = nn_prediction FROM (SELECT 1 AS one) AS start
    CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
      SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
        SELECT 0 AS i, outputs.j AS j, outputs.value AS value
        FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(@flow)) AS outputs
      ) AS cells ORDER BY j FOR XML PATH('')
    )) AS nn_prediction) AS nn_prediction_step;
  IF @kind = N'rectified_interval'
    SELECT @flow = nn_prediction FROM (SELECT 1 AS one) AS start
    CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
      SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
        SELECT 0 AS i, outputs.j AS j, CASE WHEN outputs.value > 0 THEN outputs.value ELSE 0 END AS value
        FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(@flow)) AS outputs
      ) AS cells ORDER BY j FOR XML PATH('')
    )) AS nn_prediction) AS nn_prediction_step;
  IF @kind = N'logistic'
    SELECT @flow = nn_prediction FROM (SELECT 1 AS one) AS start
    CROSS APPLY (SELECT TOP (1) "dbo".nn_array((
      SELECT ',' + "dbo".nn_numeral(value) AS c FROM (
        SELECT 0 AS i, outputs.j AS j, outputs.value AS value
        FROM (SELECT 0 AS i, j, value FROM "dbo".nn_cells(@flow)) AS outputs
      ) AS cells ORDER BY j FOR XML PATH('')
    )) AS nn_prediction) AS nn_prediction_step;
  DECLARE @decided INT = (SELECT "dbo".nn_decide(@flow, threshold_class, threshold) FROM "dbo".nn_version WHERE version = @version);
  INSERT INTO @answer
  SELECT label, target_center + target_scale * value, value, @flow, threshold
  FROM "dbo".nn_cells(@flow)
  JOIN "dbo".nn_version AS v ON v.version = @version
  LEFT JOIN "dbo".nn_version_label AS l ON l.version = @version AND id = j
  WHERE j = @decided;
  SET @version = "dbo".nn_outlasted(@version);
  RETURN;
END;
GO

-- The row is a JSON object, such as FOR JSON PATH, WITHOUT_ARRAY_WRAPPER, INCLUDE_NULL_VALUES makes.
CREATE FUNCTION "dbo".nn_predict_row(@model NVARCHAR(MAX), @json NVARCHAR(MAX))
RETURNS @answer TABLE (prediction NVARCHAR(MAX) COLLATE Latin1_General_BIN2, probability FLOAT) AS
BEGIN
  DECLARE @version INT = "dbo".nn_published(@model, 'table'), @unused INT, @missing NVARCHAR(MAX), @texts NVARCHAR(MAX), @elements NVARCHAR(MAX);
  DECLARE @given TABLE (first INT, name NVARCHAR(MAX), kind VARCHAR(20), width INT, present BIT, content NVARCHAR(MAX));
  IF COALESCE(ISJSON(@json), 0) = 0 OR LEFT(LTRIM(@json), 1) = N'['
    SET @unused = "dbo".nn_fail(N'the row must be a JSON object');
  INSERT INTO @given
  -- With an exponent, no spelling takes a JSON number's point for a mark between thousands.
  SELECT first, column_name, kind, width, present, content + CASE WHEN spelling = 'comma' AND type = 2 AND content NOT LIKE N'%[eE]%' THEN N'e0' ELSE N'' END
  FROM "dbo".nn_version_feature
  -- Lower case is a column of its own, since an expression takes only one collation.
  CROSS APPLY (SELECT LOWER(column_name COLLATE Latin1_General_CI_AS) AS wanted) AS lowered
  OUTER APPLY (SELECT TOP (1) 1 AS present, content, type
               FROM (SELECT name, content, type, LOWER(name COLLATE Latin1_General_CI_AS) AS given FROM "dbo".nn_members(@json)) AS members
               WHERE given COLLATE Latin1_General_BIN2 = wanted COLLATE Latin1_General_BIN2
               ORDER BY CASE WHEN name = column_name THEN 0 ELSE 1 END) AS found
  WHERE version = @version AND kind <> 'unused';
  SET @missing = (SELECT TOP (1) name FROM @given WHERE present IS NULL ORDER BY first);
  IF @missing IS NOT NULL
    SET @unused = "dbo".nn_fail(CONCAT(N'the row has no column "', @missing, N'"'));
  SET @texts = "dbo".nn_array((
    SELECT ',' + COALESCE("dbo".nn_quoted(content), N'null') AS c FROM @given WHERE kind <> 'vector' ORDER BY first FOR XML PATH('')));
  SET @elements = COALESCE(REPLACE("dbo".nn_joined((
    SELECT "dbo".nn_elements(content, width) AS c FROM @given WHERE kind = 'vector' ORDER BY first FOR XML PATH(''))), N'][', N','), N'[]');
  INSERT INTO @answer
  SELECT COALESCE(nn_label, "dbo".nn_numeral(nn_value)), CASE WHEN nn_label IS NOT NULL THEN nn_probability END
  FROM "dbo".nn_answer(@model, NULL, N'[]', @texts, @elements);
  RETURN;
END;
GO

-- A JSON array of numbers, checked and encoded, as the one row of `input`. NULL gives no rows.
CREATE FUNCTION "dbo".nn_vector_input(@version INT, @vector NVARCHAR(MAX)) RETURNS @input TABLE (name VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT) AS
BEGIN
  DECLARE @model NVARCHAR(200) = (SELECT model FROM "dbo".nn_version WHERE version = @version), @unused INT;
  DECLARE @inputs INT = (SELECT inputs FROM "dbo".nn_sized_layer WHERE version = @version AND layer = 1);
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
    INSERT INTO @input SELECT 'input', 0, j, value FROM "dbo".nn_cells("dbo".nn_inputs(@version, N'[]', N'[]', @vector, 0));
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
  SELECT @bottom = MIN(layer), @top = MAX(layer) FROM "dbo".nn_sized_layer WHERE version = @version;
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
    EXEC sys.sp_releaseapplock @resource, 'Session';
  ELSE IF APPLOCK_MODE('public', @resource, 'Session') = 'NoLock' -- A call that was cancelled has kept it.
    EXEC @granted = sys.sp_getapplock @resource, 'Exclusive', 'Session', 5000;
  IF @granted < 0 EXEC "dbo".nn_refuse @fault;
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
  DELETE FROM "dbo".nn_version_option WHERE version IN (
    -- The versions of a model that its name does not point to, other than this one.
    SELECT version FROM "dbo".nn_version WHERE model = @model AND version <> 0
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name
  );
  DELETE FROM "dbo".nn_version_layer WHERE version IN (
    -- The versions of a model that its name does not point to, other than this one.
    SELECT version FROM "dbo".nn_version WHERE model = @model AND version <> 0
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name
  );
  DELETE FROM "dbo".nn_version_label WHERE version IN (
    -- The versions of a model that its name does not point to, other than this one.
    SELECT version FROM "dbo".nn_version WHERE model = @model AND version <> 0
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name
  );
  DELETE FROM "dbo".nn_version_shape WHERE version IN (
    -- The versions of a model that its name does not point to, other than this one.
    SELECT version FROM "dbo".nn_version WHERE model = @model AND version <> 0
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name
  );
  DELETE FROM "dbo".nn_version_user WHERE version IN (
    -- The versions of a model that its name does not point to, other than this one.
    SELECT version FROM "dbo".nn_version WHERE model = @model AND version <> 0
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name
  );
  DELETE FROM "dbo".nn_version_access WHERE version IN (
    -- The versions of a model that its name does not point to, other than this one.
    SELECT version FROM "dbo".nn_version WHERE model = @model AND version <> 0
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name
  );
  DELETE FROM "dbo".nn_version_feature WHERE version IN (
    -- The versions of a model that its name does not point to, other than this one.
    SELECT version FROM "dbo".nn_version WHERE model = @model AND version <> 0
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name
  );
  DELETE FROM "dbo".nn_version_input WHERE version IN (
    -- The versions of a model that its name does not point to, other than this one.
    SELECT version FROM "dbo".nn_version WHERE model = @model AND version <> 0
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name
  );
  DELETE FROM "dbo".nn_version_histogram WHERE version IN (
    -- The versions of a model that its name does not point to, other than this one.
    SELECT version FROM "dbo".nn_version WHERE model = @model AND version <> 0
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name
  );
  DELETE FROM "dbo".nn_version_score WHERE version IN (
    -- The versions of a model that its name does not point to, other than this one.
    SELECT version FROM "dbo".nn_version WHERE model = @model AND version <> 0
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name
  );
  DELETE FROM "dbo".nn_version_tensor WHERE version IN (
    -- The versions of a model that its name does not point to, other than this one.
    SELECT version FROM "dbo".nn_version WHERE model = @model AND version <> 0
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name
  );
  DELETE FROM "dbo".nn_version_epoch WHERE version IN (
    -- The versions of a model that its name does not point to, other than this one.
    SELECT version FROM "dbo".nn_version WHERE model = @model AND version <> 0
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name
  );
  DELETE FROM "dbo".nn_checkpoint WHERE version IN (
    -- The versions of a model that its name does not point to, other than this one.
    SELECT version FROM "dbo".nn_version WHERE model = @model AND version <> 0
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name
  );
  DELETE FROM "dbo".nn_version_loss WHERE version IN (
    -- The versions of a model that its name does not point to, other than this one.
    SELECT version FROM "dbo".nn_version WHERE model = @model AND version <> 0
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name
  );
  DELETE FROM "dbo".nn_held_out WHERE version IN (
    -- The versions of a model that its name does not point to, other than this one.
    SELECT version FROM "dbo".nn_version WHERE model = @model AND version <> 0
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name
  );
  DELETE FROM "dbo".nn_version WHERE version IN (
    -- The versions of a model that its name does not point to, other than this one.
    SELECT version FROM "dbo".nn_version WHERE model = @model AND version <> 0
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name
  );
  COMMIT;
  EXEC "dbo".nn_lease @model, 0;
END;
GO

CREATE FUNCTION "dbo".nn_column_type(@object INT, @column NVARCHAR(128)) RETURNS VARCHAR(20) AS
BEGIN
  RETURN (SELECT CASE TYPE_NAME(system_type_id)
    WHEN N'bigint' THEN N'number' WHEN N'bit' THEN N'boolean' WHEN N'char' THEN N'text' WHEN N'date' THEN N'moment' WHEN N'datetime' THEN N'moment' WHEN N'datetime2' THEN N'moment' WHEN N'datetimeoffset' THEN N'moment' WHEN N'decimal' THEN N'number' WHEN N'float' THEN N'number' WHEN N'int' THEN N'number' WHEN N'money' THEN N'number' WHEN N'nchar' THEN N'text' WHEN N'ntext' THEN N'text' WHEN N'numeric' THEN N'number' WHEN N'nvarchar' THEN N'text' WHEN N'real' THEN N'number' WHEN N'smalldatetime' THEN N'moment' WHEN N'smallint' THEN N'number' WHEN N'smallmoney' THEN N'number' WHEN N'text' THEN N'text' WHEN N'time' THEN N'other' WHEN N'tinyint' THEN N'number' WHEN N'uniqueidentifier' THEN N'other' WHEN N'varchar' THEN N'text'
    ELSE 'nested' END FROM sys.columns WHERE object_id = @object AND name = @column);
END;
GO

-- The expression that reads a column as text, as the commands do.
CREATE FUNCTION "dbo".nn_text_expression(@object INT, @column NVARCHAR(128)) RETURNS NVARCHAR(MAX) AS
BEGIN
  RETURN REPLACE(CASE COALESCE("dbo".nn_column_type(@object, @column), 'text')
    WHEN N'number' THEN
      N'CAST(CASE WHEN TRY_CAST(? AS DECIMAL(38, 12)) = ? THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST(? AS DECIMAL(38, 12)) AS VARCHAR(40)), ''0'', '' '')), '' '', ''0''), ''.'', '' '')), '' '', ''.'') ELSE CONVERT(VARCHAR(50), ?, 3) END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2'
    WHEN N'text' THEN
      N'CAST(? AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2'
    WHEN N'boolean' THEN
      N'CAST(CASE ? WHEN 1 THEN ''true'' WHEN 0 THEN ''false'' END AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2'
    WHEN N'moment' THEN
      N'CAST(CONVERT(VARCHAR(40), ?, 121) AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2'
    WHEN N'vector' THEN
      N'CAST(? AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2'
    WHEN N'blank' THEN
      N'CAST(? AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2'
    WHEN N'nested' THEN
      N'CAST("dbo".nn_hex_text(CAST(? AS VARBINARY(MAX))) AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2'
    WHEN N'other' THEN
      N'CAST(LOWER(CAST(? AS NVARCHAR(MAX))) AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2'
  END, N'?', COALESCE(QUOTENAME(@column), N'NULL'));
END;
GO

-- Copies a source into the caller's #source and #columns. A version reads one column, and perhaps a label.
CREATE PROCEDURE "dbo".nn_read_source @version INT, @title NVARCHAR(600) AS
BEGIN
  DECLARE @object INT = OBJECT_ID(@title), @input NVARCHAR(128), @target NVARCHAR(128), @key NVARCHAR(MAX), @order NVARCHAR(MAX), @column NVARCHAR(128), @k INT = 0;
  SELECT @input = input_column, @target = target_column FROM "dbo".nn_version WHERE version = @version;
  DECLARE @type VARCHAR(20) = "dbo".nn_column_type(@object, @target), @fault NVARCHAR(2000) = CASE
    WHEN @object IS NULL THEN CONCAT(N'there is no table or view ', @title)
    WHEN "dbo".nn_column_type(@object, @input) IS NULL THEN CONCAT(@title, N' has no column "', @input, N'"')
    WHEN @target IS NOT NULL AND "dbo".nn_column_type(@object, @target) IS NULL THEN CONCAT(@title, N' has no column "', @target, N'"') END;
  EXEC "dbo".nn_refuse @fault;
  INSERT INTO #columns VALUES (@target, @type);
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
    SELECT @key = COALESCE(@key + N', '':'', ', N'') + "dbo".nn_text_expression(@object, @column), @order = COALESCE(@order + N', ', N'') + QUOTENAME(@column);
  END;
  DECLARE @content NVARCHAR(MAX) = "dbo".nn_text_expression(@object, @input), @label NVARCHAR(MAX) = "dbo".nn_text_expression(@object, @target);
  -- Without a label column the label is a constant, which a window cannot be ordered by.
  SET @order = COALESCE(@order, @content + CASE WHEN @target IS NULL THEN N'' ELSE N', ' + @label END);
  DECLARE @statement NVARCHAR(MAX) = CONCAT(
    N'INSERT INTO #given SELECT ROW_NUMBER() OVER (ORDER BY ', @order, N'), ', COALESCE(N'CONCAT(' + @key + N', '''')', N'NULL'), N', ', @content, N', ', @label,
    N' FROM ', QUOTENAME(OBJECT_SCHEMA_NAME(@object)), N'.', QUOTENAME(OBJECT_NAME(@object)));
  CREATE TABLE #given (place INT PRIMARY KEY, [key] NVARCHAR(MAX) COLLATE Latin1_General_BIN2, content NVARCHAR(MAX) COLLATE Latin1_General_BIN2, answer NVARCHAR(MAX) COLLATE Latin1_General_BIN2);
  EXEC sys.sp_executesql @statement;
  INSERT INTO #source
  SELECT COALESCE([key], CONCAT(digest, '#', ROW_NUMBER() OVER (PARTITION BY digest ORDER BY place))), place, 0,
         CASE @type WHEN 'number' THEN TRY_CAST(answer AS FLOAT) END, answer, content, content, "dbo".nn_fingerprint(CONCAT(content, answer))
  FROM (
    SELECT *, CASE WHEN [key] IS NOT NULL THEN NULL
                   WHEN @target IS NULL THEN "dbo".nn_sha256(content)
                   WHEN @type = 'number' THEN CONCAT("dbo".nn_digest(content), ':', "dbo".nn_digest(N'[' + answer + N']'))
                   ELSE CONCAT("dbo".nn_digest(content), ':', "dbo".nn_sha256(answer)) END AS digest
    FROM #given) AS digested;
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
  -- With the checkpoint's key, so that no plan for joining the two is slow. It has the loss too.
  CREATE TABLE #gradients (layer INT, parameter VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, j INT, value FLOAT, PRIMARY KEY (layer, parameter, i, j));
  CREATE TABLE #order (place INT PRIMARY KEY, batch INT);
  SELECT @kind = loss, @optimizer = optimizer, @schedule = schedule, @lr = lr, @weight_decay = weight_decay, @seed = seed, @shuffle = shuffle,
         @step = steps, @position = steps - prior_steps, @batches = batches
  FROM "dbo".nn_version AS v JOIN "dbo".nn_version_recipe AS r ON r.version = v.version WHERE v.version = @version;
  SELECT @planned_steps = @batches * epochs, @epoch = prior_epochs + @position / @batches + 1 FROM "dbo".nn_version WHERE version = @version;
  INSERT INTO #order
  SELECT ROW_NUMBER() OVER (ORDER BY CASE @shuffle WHEN 1 THEN draw END, batch) - 1, batch
  FROM #staged CROSS APPLY "dbo".nn_draw(@seed, CONCAT('order:', @epoch, ':', batch)) WHERE split = 'train' AND i = 0;

  WHILE @taken = 0 OR (@taken < @most AND @position % @batches > 0 AND DATEDIFF(millisecond, @started, SYSUTCDATETIME()) < @millis)
  BEGIN
    SELECT @batch = batch FROM #order WHERE place = @position % @batches;
    DELETE FROM @examples;
    INSERT INTO @examples
    SELECT 'input', i, j, value FROM #staged CROSS APPLY "dbo".nn_cells(input) WHERE split = 'train' AND batch = @batch
    UNION ALL
    SELECT 'target', i, j, value FROM #staged CROSS APPLY "dbo".nn_cells(targets) WHERE split = 'train' AND batch = @batch;
    TRUNCATE TABLE #gradients;
    INSERT INTO #gradients
    SELECT layer, REPLACE(name, '_grad', ''), i, j, value FROM "dbo".nn_backpropagate(@version, 2, @kind, @examples)
    WHERE name = 'loss' OR (name LIKE '%grad' AND name <> 'input_grad');

    SELECT @loss = value, @size = (SELECT MAX(i) + 1 FROM @examples) FROM #gradients WHERE parameter = 'loss';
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
      JOIN #gradients AS gradient ON gradient.layer = t.layer AND gradient.parameter = t.parameter AND gradient.i = t.i AND gradient.j = t.j
      WHERE t.version = @version;
    IF @optimizer = N'momentum'
      UPDATE t
      SET value = t.value - @rate * (0.9e0 * t.velocity + (gradient.value + @weight_decay * t.value)),
          velocity = 0.9e0 * t.velocity + (gradient.value + @weight_decay * t.value)
      FROM "dbo".nn_checkpoint AS t
      JOIN #gradients AS gradient ON gradient.layer = t.layer AND gradient.parameter = t.parameter AND gradient.i = t.i AND gradient.j = t.j
      WHERE t.version = @version;
    IF @optimizer = N'adam'
      UPDATE t
      SET value = t.value - @rate / (1e0 - EXP(CASE WHEN (@step + 1e0) * LOG(CAST(0.9e0 AS FLOAT)) < -110 THEN -110 ELSE (@step + 1e0) * LOG(CAST(0.9e0 AS FLOAT)) END)) * (0.9e0 * t.mean + 0.1e0 * (gradient.value + @weight_decay * t.value)) / (SQRT(0.999e0 * t.variance + 0.001e0 * ((gradient.value + @weight_decay * t.value) * (gradient.value + @weight_decay * t.value))) / SQRT(1e0 - EXP(CASE WHEN (@step + 1e0) * LOG(CAST(0.999e0 AS FLOAT)) < -110 THEN -110 ELSE (@step + 1e0) * LOG(CAST(0.999e0 AS FLOAT)) END)) + 1e-8),
          mean = 0.9e0 * t.mean + 0.1e0 * (gradient.value + @weight_decay * t.value),
          variance = 0.999e0 * t.variance + 0.001e0 * ((gradient.value + @weight_decay * t.value) * (gradient.value + @weight_decay * t.value))
      FROM "dbo".nn_checkpoint AS t
      JOIN #gradients AS gradient ON gradient.layer = t.layer AND gradient.parameter = t.parameter AND gradient.i = t.i AND gradient.j = t.j
      WHERE t.version = @version;
    IF @optimizer = N'light_adam'
      BEGIN
        DECLARE @light_adam_sums TABLE (layer INT, parameter VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, sum1 FLOAT, sum2 FLOAT, sum3 FLOAT, PRIMARY KEY (layer, parameter, i));
        DELETE FROM @light_adam_sums;
        INSERT INTO @light_adam_sums
        SELECT t.layer, t.parameter, t.i,
          SUM(CASE t.j WHEN 0 THEN t.row_variance END),
          SUM(gradient.value * gradient.value),
          SUM(CAST(1 AS FLOAT))
        FROM "dbo".nn_checkpoint AS t
        JOIN #gradients AS gradient ON gradient.layer = t.layer AND gradient.parameter = t.parameter AND gradient.i = t.i AND gradient.j = t.j
        WHERE t.version = @version GROUP BY t.layer, t.parameter, t.i;
        UPDATE t
        SET value = t.value - @rate * @weight_decay * t.value - @rate / (1e0 - EXP(CASE WHEN (@step + 1e0) * LOG(CAST(0.8e0 AS FLOAT)) < -110 THEN -110 ELSE (@step + 1e0) * LOG(CAST(0.8e0 AS FLOAT)) END)) / (SQRT((0.99e0 * sums.sum1 + 0.01e0 * (sums.sum2 / sums.sum3)) / (1e0 - EXP(CASE WHEN (@step + 1e0) * LOG(CAST(0.99e0 AS FLOAT)) < -110 THEN -110 ELSE (@step + 1e0) * LOG(CAST(0.99e0 AS FLOAT)) END))) + 1e-8) * (0.8e0 * t.mean + 0.2e0 * gradient.value),
            mean = 0.8e0 * t.mean + 0.2e0 * gradient.value,
            row_variance = 0.99e0 * sums.sum1 + 0.01e0 * (sums.sum2 / sums.sum3)
        FROM "dbo".nn_checkpoint AS t
        JOIN #gradients AS gradient ON gradient.layer = t.layer AND gradient.parameter = t.parameter AND gradient.i = t.i AND gradient.j = t.j
        JOIN @light_adam_sums AS sums ON sums.layer = t.layer AND sums.parameter = t.parameter AND sums.i = t.i
        WHERE t.version = @version;
      END;
    IF @optimizer = N'averaged_adam'
      BEGIN
        DECLARE @averaged_adam_sums TABLE (layer INT, parameter VARCHAR(40) COLLATE Latin1_General_BIN2, i INT, sum1 FLOAT, sum2 FLOAT, sum3 FLOAT, PRIMARY KEY (layer, parameter, i));
        DELETE FROM @averaged_adam_sums;
        INSERT INTO @averaged_adam_sums
        SELECT t.layer, t.parameter, t.i,
          SUM(CASE t.j WHEN 0 THEN t.row_variance END),
          SUM(gradient.value * gradient.value),
          SUM(CAST(1 AS FLOAT))
        FROM "dbo".nn_checkpoint AS t
        JOIN #gradients AS gradient ON gradient.layer = t.layer AND gradient.parameter = t.parameter AND gradient.i = t.i AND gradient.j = t.j
        WHERE t.version = @version GROUP BY t.layer, t.parameter, t.i;
        UPDATE t
        SET value = t.value + (1e0 - CASE WHEN 1e0 - 6e0 / (@step + 1e0) > 0 THEN 1e0 - 6e0 / (@step + 1e0) ELSE 0 END) * (t.ahead - @rate * @weight_decay * (t.value + t.ahead) - @rate / (1e0 - EXP(CASE WHEN (@step + 1e0) * LOG(CAST(0.9e0 AS FLOAT)) < -110 THEN -110 ELSE (@step + 1e0) * LOG(CAST(0.9e0 AS FLOAT)) END)) / (SQRT((0.99e0 * sums.sum1 + 0.01e0 * (sums.sum2 / sums.sum3)) / (1e0 - EXP(CASE WHEN (@step + 1e0) * LOG(CAST(0.99e0 AS FLOAT)) < -110 THEN -110 ELSE (@step + 1e0) * LOG(CAST(0.99e0 AS FLOAT)) END))) + 1e-8) * (0.9e0 * t.mean + 0.1e0 * gradient.value)),
            mean = 0.9e0 * t.mean + 0.1e0 * gradient.value,
            row_variance = 0.99e0 * sums.sum1 + 0.01e0 * (sums.sum2 / sums.sum3),
            ahead = CASE WHEN 1e0 - 6e0 / (@step + 1e0) > 0 THEN 1e0 - 6e0 / (@step + 1e0) ELSE 0 END * (t.ahead - @rate * @weight_decay * (t.value + t.ahead) - @rate / (1e0 - EXP(CASE WHEN (@step + 1e0) * LOG(CAST(0.9e0 AS FLOAT)) < -110 THEN -110 ELSE (@step + 1e0) * LOG(CAST(0.9e0 AS FLOAT)) END)) / (SQRT((0.99e0 * sums.sum1 + 0.01e0 * (sums.sum2 / sums.sum3)) / (1e0 - EXP(CASE WHEN (@step + 1e0) * LOG(CAST(0.99e0 AS FLOAT)) < -110 THEN -110 ELSE (@step + 1e0) * LOG(CAST(0.99e0 AS FLOAT)) END))) + 1e-8) * (0.9e0 * t.mean + 0.1e0 * gradient.value))
        FROM "dbo".nn_checkpoint AS t
        JOIN #gradients AS gradient ON gradient.layer = t.layer AND gradient.parameter = t.parameter AND gradient.i = t.i AND gradient.j = t.j
        JOIN @averaged_adam_sums AS sums ON sums.layer = t.layer AND sums.parameter = t.parameter AND sums.i = t.i
        WHERE t.version = @version;
      END;
    SELECT @taken += 1, @step += 1, @position += 1, @seen += @size, @total_loss += @loss * @size;
  END;
  IF @loss > 1000000e0 OR EXISTS (SELECT 1 FROM "dbo".nn_checkpoint WHERE version = @version AND ABS(value) > 1e18)
  BEGIN
    SET @diverged_at = @step + CASE WHEN @loss > 1000000e0 THEN 1 ELSE 0 END;
    RETURN;
  END;

  -- What only decays would underflow in the end.
  UPDATE "dbo".nn_checkpoint SET velocity = 0, mean = 0 WHERE version = @version AND ABS(velocity + mean) BETWEEN 1e-300 AND 1e-100;
  UPDATE "dbo".nn_checkpoint SET row_variance = 0 WHERE version = @version AND row_variance BETWEEN 1e-300 AND 1e-100;
  UPDATE "dbo".nn_version SET steps = steps + @taken WHERE version = @version;
  INSERT INTO "dbo".nn_version_epoch (version, epoch, steps, examples, loss, lr, elapsed_ms)
  SELECT @version, @epoch, 0, 0, 0, 0, 0 WHERE NOT EXISTS (SELECT 1 FROM "dbo".nn_version_epoch WHERE version = @version AND epoch = @epoch);
  UPDATE "dbo".nn_version_epoch
  SET steps = steps + @taken, examples = examples + @seen, loss = (loss * examples + @total_loss) / (examples + @seen), lr = @rate,
      elapsed_ms = elapsed_ms + DATEDIFF(millisecond, @started, SYSUTCDATETIME())
  WHERE version = @version AND epoch = @epoch;
  SET @mean_loss = @total_loss / @seen;
  INSERT INTO "dbo".nn_version_loss (version, step, loss) SELECT version, steps, @mean_loss FROM "dbo".nn_version WHERE version = @version;
END;
GO

-- A member of a JSON object after a comma, or nothing for an argument that is NULL.
CREATE FUNCTION "dbo".nn_given(@name VARCHAR(40), @value NVARCHAR(MAX)) RETURNS NVARCHAR(MAX) AS
BEGIN
  RETURN COALESCE(N',"' + @name + N'":' + "dbo".nn_quoted(@value), N'');
END;
GO

CREATE FUNCTION "dbo".nn_given_number(@name VARCHAR(40), @value FLOAT) RETURNS NVARCHAR(MAX) AS
BEGIN
  RETURN "dbo".nn_given(@name, NULLIF("dbo".nn_numeral(@value), 'null'));
END;
GO

CREATE FUNCTION "dbo".nn_option_value(@version INT, @name VARCHAR(40)) RETURNS NVARCHAR(MAX) AS
BEGIN
  RETURN (SELECT value FROM "dbo".nn_version_option WHERE version = @version AND name = @name AND place = 0);
END;
GO

-- Raises or prints a shared message, which names options as the command line does.
CREATE PROCEDURE "dbo".nn_say @message NVARCHAR(2000), @is_error BIT AS
BEGIN
  SET @message = replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(@message, N'--from', N'source'), N'--target', N'target'), N'--features', N'features'), N'--exclude', N'exclude'), N'--kind', N'kind'), N'--task', N'task'), N'--positive', N'positive'), N'--threshold', N'threshold'), N'--interval', N'interval'), N'--keep-outliers', N'sqlgrad train --keep-outliers'), N'--split-by', N'split_by'), N'--text', N'text'), N'--arch', N'arch'), N'--layers', N'layers'), N'--heads', N'heads'), N'--context', N'context'), N'--embedding', N'embedding'), N'--min-count', N'min_count'), N'--tokenizer', N'tokenizer'), N'--keep-literals', N'sqlgrad train --keep-literals'), N'--hidden', N'hidden'), N'--activation', N'activation'), N'--epochs', N'epochs'), N'--steps', N'steps'), N'--patience', N'patience'), N'--batch', N'batch'), N'--lr', N'lr'), N'--optimizer', N'optimizer'), N'--schedule', N'schedule'), N'--weight-decay', N'weight_decay'), N'--negatives', N'negatives'), N'--workers', N'workers'), N'--seed', N'seed'), N'--no-shuffle', N'sqlgrad train --no-shuffle'), N'--validation', N'validation'), N'--test', N'test'), N'--replace', N'sqlgrad train --replace'), N'--only-if-better', N'sqlgrad train --only-if-better'), N'--resume', N'sqlgrad train --resume');
  IF @is_error = 1
    EXEC "dbo".nn_refuse @message;
  ELSE IF @message IS NOT NULL
    RAISERROR ('%s', 0, 1, @message) WITH NOWAIT;
END;
GO

CREATE PROCEDURE "dbo".nn_phase_start @version INT, @title NVARCHAR(600) AS
BEGIN
  DECLARE
    @message NVARCHAR(2000),
    @option_activation NVARCHAR(MAX),
    @option_arch NVARCHAR(MAX),
    @option_batch INTEGER,
    @option_classes INTEGER,
    @option_context INTEGER,
    @option_create BIT,
    @option_embedding INTEGER,
    @option_epochs INTEGER,
    @option_heads INTEGER,
    @option_inputs INTEGER,
    @option_interval FLOAT,
    @option_keep_literals BIT,
    @option_layers INTEGER,
    @option_min_count INTEGER,
    @option_more_epochs INTEGER,
    @option_negatives INTEGER,
    @option_new_input NVARCHAR(MAX),
    @option_new_target NVARCHAR(MAX),
    @option_only_if_better BIT,
    @option_optimizer NVARCHAR(MAX),
    @option_positive NVARCHAR(MAX),
    @option_replace BIT,
    @option_resume BIT,
    @option_source NVARCHAR(MAX),
    @option_steps BIGINT,
    @option_target NVARCHAR(MAX),
    @option_task NVARCHAR(MAX),
    @option_text NVARCHAR(MAX),
    @option_token_boost FLOAT,
    @option_tokenizer NVARCHAR(MAX),
    @option_workers INTEGER,
    @version_encoding NVARCHAR(MAX),
    @version_model NVARCHAR(MAX),
    @version_parent INTEGER,
    @version_task NVARCHAR(MAX);
  SET @message = (SELECT min(message) FROM (
    SELECT concat(flag, ' must be ', requirement, '.') AS message
    FROM "dbo".nn_version_option AS given JOIN "dbo".nn_option AS o ON o.name = given.name
    WHERE version = @version AND value IS NOT NULL AND 1 = CASE
      WHEN o.type = 'chance' THEN CASE WHEN choices = concat('|', value, '|') OR "dbo".nn_read_number(value, 'point') BETWEEN lowest AND highest THEN 0 ELSE 1 END
      WHEN lowest IS NOT NULL THEN CASE WHEN CAST(value AS FLOAT) BETWEEN lowest AND highest THEN 0 ELSE 1 END
      WHEN value LIKE '%|%' AND choices IS NOT NULL THEN 1
      WHEN replace(choices, concat('|', value, '|'), '') = choices THEN 1
    END
  ) AS messages);
  EXEC "dbo".nn_say @message, 1;
  SELECT @option_batch = CAST("dbo".nn_option_value(@version, N'batch') AS INTEGER) FROM "dbo".nn_version WHERE version = @version;
  SET @message = (SELECT min(message) FROM (
    SELECT concat(asker, ' calls for ', "dbo".nn_formatted(amount, 0), ' ', things, ', and the limit is ', "dbo".nn_formatted(most, 0), '.') AS message
    FROM (
      SELECT limited, CAST(CASE WHEN limited IS NOT NULL THEN value END AS BIGINT) AS amount, flag AS asker
      FROM "dbo".nn_version_option AS given JOIN "dbo".nn_option AS o ON o.name = given.name
      WHERE version = @version AND limited IS NOT NULL
      UNION ALL
      SELECT 'layers', max(place), '--hidden' FROM "dbo".nn_version_option WHERE version = @version AND name = 'hidden'
      UNION ALL
      SELECT CASE WHEN CAST(0 AS BIT) = CAST(1 AS BIT) THEN 'distributed_batch' ELSE 'batch' END, @option_batch, '--batch'
    ) AS amounts
    JOIN "dbo".nn_limit ON name = limited COLLATE Latin1_General_BIN2
    WHERE amount > most
  ) AS messages);
  EXEC "dbo".nn_say @message, 1;
  SELECT @option_resume = CASE "dbo".nn_option_value(@version, N'resume') WHEN 'true' THEN 1 ELSE 0 END FROM "dbo".nn_version WHERE version = @version;
  IF @option_resume = CAST(1 AS BIT)
  BEGIN
    SELECT @option_replace = CASE "dbo".nn_option_value(@version, N'replace') WHEN 'true' THEN 1 ELSE 0 END, @version_model = model FROM "dbo".nn_version WHERE version = @version;
    -- A resumed run goes on from an interrupted one, or else from the published version.
    UPDATE "dbo".nn_version SET parent = coalesce(
      (SELECT max(version) FROM (
        -- The versions of a model that its name does not point to, other than this one.
        SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
        EXCEPT SELECT version FROM "dbo".nn_name
        EXCEPT SELECT previous FROM "dbo".nn_name
      ) AS interrupted),
      CASE WHEN @option_replace = CAST(0 AS BIT) THEN (SELECT version FROM "dbo".nn_name WHERE model = @version_model) END)
    WHERE version = @version;
  END;
  SELECT @version_parent = parent FROM "dbo".nn_version WHERE version = @version;
  IF @version_parent IS NULL
  BEGIN
    SELECT @option_create = CASE "dbo".nn_option_value(@version, N'create') WHEN 'true' THEN 1 ELSE 0 END, @option_only_if_better = CASE "dbo".nn_option_value(@version, N'only_if_better') WHEN 'true' THEN 1 ELSE 0 END, @option_replace = CASE "dbo".nn_option_value(@version, N'replace') WHEN 'true' THEN 1 ELSE 0 END, @option_resume = CASE "dbo".nn_option_value(@version, N'resume') WHEN 'true' THEN 1 ELSE 0 END, @option_target = CAST("dbo".nn_option_value(@version, N'target') AS NVARCHAR(MAX)), @option_task = CAST("dbo".nn_option_value(@version, N'task') AS NVARCHAR(MAX)), @option_text = CAST("dbo".nn_option_value(@version, N'text') AS NVARCHAR(MAX)), @version_model = model FROM "dbo".nn_version WHERE version = @version;
    SET @message = (SELECT min(message) FROM (
      SELECT CASE
        WHEN @option_resume = CAST(1 AS BIT) AND @option_target IS NULL AND @option_text IS NULL AND @option_task IS NULL
          THEN concat('there is no run of model "', @version_model, '" to resume.')
        WHEN @option_replace = CAST(1 AS BIT) THEN NULL
        WHEN checkpoint_step > 0
          THEN concat('the training of model "', @version_model, '" was interrupted at step ', checkpoint_step, '. Go on with --resume, or start again with --replace.')
        WHEN @option_only_if_better = CAST(0 AS BIT) AND published IS NOT NULL
          THEN concat('model "', @version_model, '" already exists. Choose another name', CASE WHEN @option_create = CAST(1 AS BIT) THEN ', or use nn_drop_model.' ELSE ', or use --replace.' END)
      END AS message
      FROM (SELECT (SELECT version FROM "dbo".nn_name WHERE model = @version_model) AS published) AS names,
           (SELECT max(steps) AS checkpoint_step FROM "dbo".nn_version WHERE version IN (
             -- The versions of a model that its name does not point to, other than this one.
             SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
             EXCEPT SELECT version FROM "dbo".nn_name
             EXCEPT SELECT previous FROM "dbo".nn_name
           )) AS interrupted
    ) AS messages);
    EXEC "dbo".nn_say @message, 1;
    SELECT @option_activation = CAST("dbo".nn_option_value(@version, N'activation') AS NVARCHAR(MAX)), @option_arch = CAST("dbo".nn_option_value(@version, N'arch') AS NVARCHAR(MAX)), @option_embedding = CAST("dbo".nn_option_value(@version, N'embedding') AS INTEGER), @option_heads = CAST("dbo".nn_option_value(@version, N'heads') AS INTEGER), @option_inputs = CAST("dbo".nn_option_value(@version, N'inputs') AS INTEGER), @option_target = CAST("dbo".nn_option_value(@version, N'target') AS NVARCHAR(MAX)), @option_task = CAST("dbo".nn_option_value(@version, N'task') AS NVARCHAR(MAX)), @option_text = CAST("dbo".nn_option_value(@version, N'text') AS NVARCHAR(MAX)) FROM "dbo".nn_version WHERE version = @version;
    SET @message = (SELECT min(message) FROM (
      SELECT CASE
        WHEN @option_inputs IS NOT NULL THEN NULL
        WHEN @option_task = 'anomaly' THEN CASE
          WHEN o.name IN ('target', 'text', 'positive', 'threshold', 'interval', 'keep_outliers') OR scope IN ('language', 'transformer')
            THEN concat(flag, ' does not go with --task anomaly.') END
        WHEN CASE WHEN @option_target IS NULL THEN 0 ELSE 1 END = CASE WHEN @option_text IS NULL THEN 0 ELSE 1 END
          THEN 'give either --target, to predict a column, or --text, for a language model, or --task anomaly.'
        WHEN scope = 'tables' AND @option_target IS NULL THEN concat(flag, ' goes with --target.')
        WHEN scope = 'language' AND @option_text IS NULL THEN concat(flag, ' goes with --text.')
        WHEN scope = 'transformer' AND coalesce(@option_arch, '') <> 'transformer' THEN concat(flag, ' goes with --arch transformer.')
        WHEN @option_arch = 'transformer' AND (
               (o.name = 'hidden' AND (SELECT max(place) FROM "dbo".nn_version_option WHERE version = @version AND name = 'hidden') <> 1)
               OR @option_activation <> 'relu')
          THEN 'a transformer''s feed-forward layer takes one size for --hidden, and its --activation is relu.'
        WHEN coalesce(@option_embedding, 64) % @option_heads > 0
          THEN concat('--heads ', @option_heads, ' does not divide --embedding ', coalesce(@option_embedding, 64), '.')
      END AS message
      FROM "dbo".nn_version_option AS given JOIN "dbo".nn_option AS o ON o.name = given.name
      WHERE version = @version AND (o.type <> 'flag' OR value = 'true')
    ) AS messages);
    EXEC "dbo".nn_say @message, 1;
    SELECT @option_arch = CAST("dbo".nn_option_value(@version, N'arch') AS NVARCHAR(MAX)), @option_embedding = CAST("dbo".nn_option_value(@version, N'embedding') AS INTEGER), @option_text = CAST("dbo".nn_option_value(@version, N'text') AS NVARCHAR(MAX)) FROM "dbo".nn_version WHERE version = @version;
    INSERT INTO "dbo".nn_version_option (version, name, place, value)
    SELECT @version, name, 0, value FROM (
      -- The defaults that do not depend on the data.
      SELECT * FROM (VALUES
        ('seed', '1'),
        ('activation', 'relu'),
        ('arch', CASE WHEN @option_text IS NOT NULL THEN 'window' END),
        ('context', CASE WHEN @option_arch = 'transformer' THEN '64' WHEN @option_text IS NOT NULL THEN '8' END),
        ('embedding', CASE WHEN @option_arch = 'transformer' THEN '64' WHEN @option_text IS NOT NULL THEN '32' END),
        ('layers', CASE WHEN @option_arch = 'transformer' THEN '2' END),
        ('heads', CASE WHEN @option_arch = 'transformer' THEN CASE WHEN @option_embedding % 4 > 0 THEN '1' ELSE '4' END END)
      ) AS defaults (name, value)
    ) AS defaults
    WHERE value IS NOT NULL AND name COLLATE Latin1_General_BIN2 NOT IN (SELECT name FROM "dbo".nn_version_option WHERE version = @version);
    SELECT @option_arch = CAST("dbo".nn_option_value(@version, N'arch') AS NVARCHAR(MAX)), @option_classes = CAST("dbo".nn_option_value(@version, N'classes') AS INTEGER), @option_inputs = CAST("dbo".nn_option_value(@version, N'inputs') AS INTEGER), @option_task = CAST("dbo".nn_option_value(@version, N'task') AS NVARCHAR(MAX)), @option_text = CAST("dbo".nn_option_value(@version, N'text') AS NVARCHAR(MAX)) FROM "dbo".nn_version WHERE version = @version;
    -- What the options alone say of how a row becomes an example.
    UPDATE "dbo".nn_version SET
      task = CASE WHEN @option_text IS NOT NULL THEN 'language' WHEN @option_task = 'anomaly' THEN 'anomaly' WHEN @option_classes = 1 THEN 'regress' ELSE task END,
      target_mean = CASE WHEN @option_classes = 1 THEN 0 END, target_center = CASE WHEN @option_classes = 1 THEN 0 END, target_scale = CASE WHEN @option_classes = 1 THEN 1 END,
      encoding = CASE WHEN @option_arch = 'transformer' THEN 'sequence' WHEN @option_arch = 'window' THEN 'window'
                      WHEN @option_inputs IS NOT NULL THEN 'vector' ELSE 'table' END,
      input_scale = CASE WHEN @option_inputs IS NOT NULL THEN 1 END
    WHERE version = @version;
    INSERT INTO "dbo".nn_version_label (version, id, label, freq)
    SELECT @version, id, CAST(id AS NVARCHAR(MAX)), 0 FROM (SELECT coalesce(nullif(@option_classes, 1), 0) - 1 AS last_id) AS classes
    CROSS APPLY (SELECT n FROM "dbo".nn_range(0, last_id)) AS ids (id);
    SELECT @option_activation = CAST("dbo".nn_option_value(@version, N'activation') AS NVARCHAR(MAX)), @option_context = CAST("dbo".nn_option_value(@version, N'context') AS INTEGER), @option_embedding = CAST("dbo".nn_option_value(@version, N'embedding') AS INTEGER), @option_heads = CAST("dbo".nn_option_value(@version, N'heads') AS INTEGER), @option_inputs = CAST("dbo".nn_option_value(@version, N'inputs') AS INTEGER), @option_interval = CAST("dbo".nn_option_value(@version, N'interval') AS FLOAT), @option_layers = CAST("dbo".nn_option_value(@version, N'layers') AS INTEGER), @version_encoding = encoding, @version_task = task FROM "dbo".nn_version WHERE version = @version;
    -- The network. Before any row is read, this gives the smallest one that the options allow.
    UPDATE "dbo".nn_version SET loss = CASE
      WHEN task = 'regress' THEN concat(CASE WHEN target_center < target_mean THEN 'rectified' ELSE 'squared' END, CASE WHEN @option_interval IS NULL THEN '_error' ELSE '_interval' END)
      WHEN task = 'anomaly' THEN 'logistic'
      WHEN encoding = 'sequence' THEN 'padded_cross_entropy' ELSE 'cross_entropy' END
    WHERE version = @version;
    DELETE FROM "dbo".nn_version_layer WHERE version = @version;

    WITH facts AS (
      SELECT CASE @version_encoding WHEN 'window' THEN @option_context * @option_embedding WHEN 'sequence' THEN @option_embedding
                              ELSE coalesce(nullif(input_width, 0), 1) END AS input_width,
             coalesce(nullif((SELECT count(*) FROM "dbo".nn_version_label WHERE version = @version), 0),
                      (SELECT CASE loss WHEN N'cross_entropy' THEN
                        1
                      WHEN N'padded_cross_entropy' THEN
                        1
                      WHEN N'squared_error' THEN
                        1
                      WHEN N'rectified_error' THEN
                        1
                      WHEN N'squared_interval' THEN
                        3
                      WHEN N'rectified_interval' THEN
                        3
                      WHEN N'logistic' THEN
                        1 END FROM "dbo".nn_version WHERE version = @version)) AS outputs,
             coalesce(@option_layers, 0) AS blocks, pieces, 32 AS piece_width
      FROM (
        -- Wide is one vector, or hundreds of columns, like the pixels of an image.
        SELECT CASE WHEN @version_task = 'language' THEN 'text'
                    WHEN @version_encoding = 'vector' OR (SELECT sum(width) FROM "dbo".nn_version_feature WHERE version = @version) > 200 THEN 'wide'
                    ELSE 'table' END AS input_kind,
               coalesce(@option_inputs, (SELECT count(*) FROM "dbo".nn_version_input WHERE version = @version)) AS input_width,
               (SELECT max("dbo".nn_width(pieces)) FROM "dbo".nn_version_feature WHERE version = @version) AS pieces
      ) AS kinds
    ),
    hidden AS (SELECT place, CAST(value AS INTEGER) AS units FROM "dbo".nn_version_option WHERE version = @version AND name = 'hidden' AND place > 0),
    body (layer, kind, units) AS (
      SELECT 0, CASE @version_encoding WHEN 'window' THEN 'embedding' ELSE 'sequence_embedding' END, @option_embedding WHERE @version_task = 'language'
      UNION ALL
      SELECT 0, 'embedding_bag', input_width + piece_width FROM facts WHERE pieces > 0
      UNION ALL
      SELECT place, CASE @option_activation WHEN 'none' THEN 'dense' ELSE concat('dense_', @option_activation) END, units FROM hidden WHERE @version_encoding <> 'sequence'
      UNION ALL
      SELECT k, 'transformer_block', @option_embedding FROM facts CROSS APPLY (SELECT n FROM "dbo".nn_range(1, blocks)) AS each_block (k)
      UNION ALL
      SELECT blocks + 1, 'layer_norm', @option_embedding FROM facts WHERE blocks > 0
    ),
    layers AS (
      SELECT layer, kind, units, outputs, pieces, piece_width,
             CASE WHEN @version_task = 'language' AND layer <= 1 THEN CASE layer WHEN 0 THEN @option_context ELSE input_width END
                  ELSE coalesce(lag(units) OVER (ORDER BY layer), input_width) END AS inputs
      FROM (SELECT * FROM body UNION ALL SELECT (SELECT coalesce(max(layer), 0) + 1 FROM body), 'dense', outputs FROM facts) AS stack, facts
    )
    -- Any other size that a layer asks for is the option of that name.
    INSERT INTO "dbo".nn_version_layer (version, layer, kind, dimension, size)
    SELECT @version, layer, kind, dimension, CASE dimension
      WHEN 'inputs' THEN inputs
      WHEN 'units' THEN units
      WHEN 'tokens' THEN coalesce(pieces, outputs)
      WHEN 'piece_width' THEN piece_width
      WHEN 'head_width' THEN floor(units / @option_heads)
      ELSE (SELECT coalesce(CAST(max(value) AS INTEGER), 1) FROM "dbo".nn_version_option WHERE version = @version AND name = dimension COLLATE Latin1_General_BIN2) END
    FROM layers JOIN (VALUES
      (N'dense_relu', N'inputs'),
      (N'dense_relu', N'units'),
      (N'dense_tanh', N'inputs'),
      (N'dense_tanh', N'units'),
      (N'dense_sigmoid', N'inputs'),
      (N'dense_sigmoid', N'units'),
      (N'dense', N'inputs'),
      (N'dense', N'units'),
      (N'dense_prelu', N'inputs'),
      (N'dense_prelu', N'units'),
      (N'dense_elu', N'inputs'),
      (N'dense_elu', N'units'),
      (N'dense_selu', N'inputs'),
      (N'dense_selu', N'units'),
      (N'dense_softplus', N'inputs'),
      (N'dense_softplus', N'units'),
      (N'dense_silu', N'inputs'),
      (N'dense_silu', N'units'),
      (N'dense_gelu', N'inputs'),
      (N'dense_gelu', N'units'),
      (N'dense_gelu_tanh', N'inputs'),
      (N'dense_gelu_tanh', N'units'),
      (N'embedding', N'inputs'),
      (N'embedding', N'units'),
      (N'embedding', N'tokens'),
      (N'sequence_embedding', N'inputs'),
      (N'sequence_embedding', N'units'),
      (N'sequence_embedding', N'tokens'),
      (N'transformer_block', N'inputs'),
      (N'transformer_block', N'units'),
      (N'transformer_block', N'head_width'),
      (N'transformer_block', N'heads'),
      (N'transformer_block', N'hidden'),
      (N'layer_norm', N'inputs'),
      (N'layer_norm', N'units'),
      (N'embedding_bag', N'inputs'),
      (N'embedding_bag', N'units'),
      (N'embedding_bag', N'tokens'),
      (N'embedding_bag', N'piece_width')
    ) AS declared (of_kind, dimension) ON of_kind = kind;
    SELECT @option_batch = CAST("dbo".nn_option_value(@version, N'batch') AS INTEGER), @option_context = CAST("dbo".nn_option_value(@version, N'context') AS INTEGER), @option_min_count = CAST("dbo".nn_option_value(@version, N'min_count') AS INTEGER), @version_encoding = encoding, @version_model = model, @version_task = task FROM "dbo".nn_version WHERE version = @version;
    SET @message = (SELECT min(message) FROM (
      SELECT concat(asker, ' calls for ', "dbo".nn_formatted(amount, 0), ' ', things, ', and the limit is ', "dbo".nn_formatted(most, 0), '.') AS message
      FROM (
        SELECT 'vocabulary' AS limited, count(*) AS amount, concat('--min-count ', @option_min_count) AS asker
        FROM "dbo".nn_version_label WHERE version = @version AND @version_task = 'language'
        UNION ALL
        SELECT 'width', size, CASE dimension WHEN 'inputs' THEN '--context times --embedding' ELSE '--embedding' END
        FROM "dbo".nn_version_layer WHERE version = @version AND layer = 1 AND dimension IN ('inputs', 'hidden') AND @version_task = 'language'
        UNION ALL
        SELECT 'parameters', sum(CAST(height AS BIGINT) * width), concat('model "', @version_model, '"') FROM "dbo".nn_version_parameter WHERE version = @version
        UNION ALL
        -- A distributed batch is worked on in blocks, and a transformer has a row for each token.
        SELECT 'activations',
               CAST(CASE WHEN CAST(0 AS BIT) = CAST(1 AS BIT) AND @option_batch > 256 THEN 256 ELSE @option_batch END AS BIGINT)
                 * max(CASE dimension WHEN 'heads' THEN size * @option_context ELSE size END) * CASE @version_encoding WHEN 'sequence' THEN @option_context ELSE 1 END,
               concat('--batch ', @option_batch)
        FROM "dbo".nn_version_layer WHERE version = @version
      ) AS amounts
      JOIN "dbo".nn_limit ON name = limited COLLATE Latin1_General_BIN2
      WHERE amount > most
    ) AS messages);
    EXEC "dbo".nn_say @message, 1;
  END;
  SELECT @version_parent = parent FROM "dbo".nn_version WHERE version = @version;
  IF @version_parent IS NOT NULL
  BEGIN
    SELECT @option_keep_literals = CASE "dbo".nn_option_value(@version, N'keep_literals') WHEN 'true' THEN 1 ELSE 0 END, @option_more_epochs = CAST("dbo".nn_option_value(@version, N'more_epochs') AS INTEGER), @option_new_input = CAST("dbo".nn_option_value(@version, N'new_input') AS NVARCHAR(MAX)), @option_new_target = CAST("dbo".nn_option_value(@version, N'new_target') AS NVARCHAR(MAX)), @option_positive = CAST("dbo".nn_option_value(@version, N'positive') AS NVARCHAR(MAX)), @option_target = CAST("dbo".nn_option_value(@version, N'target') AS NVARCHAR(MAX)), @option_task = CAST("dbo".nn_option_value(@version, N'task') AS NVARCHAR(MAX)), @option_text = CAST("dbo".nn_option_value(@version, N'text') AS NVARCHAR(MAX)), @option_tokenizer = CAST("dbo".nn_option_value(@version, N'tokenizer') AS NVARCHAR(MAX)), @version_model = model, @version_parent = parent FROM "dbo".nn_version WHERE version = @version;
    SET @message = (SELECT min(message) FROM (
      -- A resumed run may repeat an option that shaped its parent, and cannot change it.
      SELECT concat('--resume cannot give model "', @version_model, '" another ', flag, '. Leave that out, or start again with --replace.') AS message
      FROM "dbo".nn_option JOIN (
        SELECT name AS changed FROM "dbo".nn_version_option
        WHERE version IN (@version, @version_parent)
          AND name IN (SELECT name FROM "dbo".nn_version_option WHERE version = @version) AND name IN (SELECT name FROM "dbo".nn_option WHERE resume = 'fixed')
        GROUP BY name, place, value HAVING count(*) = 1
        UNION ALL
        SELECT changed COLLATE Latin1_General_BIN2 FROM "dbo".nn_version CROSS APPLY (VALUES
          (CASE WHEN @option_text IS NOT NULL AND task <> 'language' THEN 'text' END),
          (CASE WHEN lower(@option_target) <> lower(coalesce(target_column, CASE task WHEN 'language' THEN '' END)) THEN 'target' END),
          (CASE WHEN @option_task <> task THEN 'task' END),
          (CASE WHEN @option_positive <> coalesce(positive, '') THEN 'positive' END),
          (CASE WHEN @option_tokenizer <> replace(coalesce(tokenizer, ''), '_literals', '') THEN 'tokenizer' END),
          (CASE WHEN @option_keep_literals = CAST(1 AS BIT) AND coalesce(tokenizer, 'sql') IN ('sql', 'word') THEN 'keep_literals' END)
        ) AS changes (changed)
        WHERE version = @version_parent
        UNION ALL
        SELECT given.name FROM "dbo".nn_version_option AS given
        JOIN "dbo".nn_version_feature AS f ON f.version = @version_parent AND kind <> 'unused'
        WHERE given.version = @version AND given.place = 0 AND given.name = CASE
          WHEN lower(column_name) IN (SELECT lower(value) FROM "dbo".nn_version_option WHERE version = @version AND name = given.name) THEN 'exclude'
          ELSE 'features' END
      ) AS conflicts ON changed = name
      UNION ALL
      SELECT CASE
        WHEN origin <> (SELECT origin FROM "dbo".nn_version WHERE version = (SELECT version FROM "dbo".nn_name WHERE model = @version_model)) AND @option_more_epochs IS NOT NULL
          THEN concat('a run that was to replace model "', @version_model, '" was interrupted. Finish it with --resume.')
        WHEN encoding = 'table' AND @option_new_input IS NOT NULL THEN 'this model finds its own columns, so name no input column.'
        WHEN encoding = 'vector' AND (coalesce(input_column, @option_new_input) IS NULL OR coalesce(target_column, @option_new_target, CASE weights_from WHEN 'onnx' THEN '' END) IS NULL)
          THEN concat('model "', @version_model, '" has not been trained, so it knows no columns. Give nn_train the input column and the label column.')
      END
      FROM "dbo".nn_version WHERE version = @version_parent
    ) AS messages);
    EXEC "dbo".nn_say @message, 1;
    SELECT @option_epochs = CAST("dbo".nn_option_value(@version, N'epochs') AS INTEGER), @option_more_epochs = CAST("dbo".nn_option_value(@version, N'more_epochs') AS INTEGER), @option_steps = CAST("dbo".nn_option_value(@version, N'steps') AS BIGINT), @version_model = model, @version_parent = parent FROM "dbo".nn_version WHERE version = @version;
    -- An option that is left out stays as it was. nn_train has defaults of its own for what is held out and when to stop.
    INSERT INTO "dbo".nn_version_option (version, name, place, value)
    SELECT @version, kept.name, place, value
    FROM "dbo".nn_version_option AS kept JOIN "dbo".nn_option AS o ON o.name = kept.name
    WHERE version = @version_parent AND kept.name NOT IN (SELECT name FROM "dbo".nn_version_option WHERE version = @version)
      AND (resume IN ('fixed', 'kept') OR (resume = 'unfinished' AND @version_parent <> coalesce((SELECT version FROM "dbo".nn_name WHERE model = @version_model), 0)))
      AND (o.name <> 'lr' OR NOT EXISTS (SELECT 1 FROM "dbo".nn_version WHERE version = (SELECT version FROM "dbo".nn_name WHERE model = @version_model) AND version = @version_parent AND weights_from = 'onnx' AND steps = 0))
      AND (o.name <> 'patience' OR (@option_epochs IS NULL AND @option_steps IS NULL))
      AND (@option_more_epochs IS NULL OR (resume <> 'unfinished' AND o.name <> 'split_by'));
    SELECT @version_model = model, @version_parent = parent FROM "dbo".nn_version WHERE version = @version;
    INSERT INTO "dbo".nn_version_layer (version, layer, kind, dimension, size)
    SELECT @version, layer, kind, dimension, size FROM "dbo".nn_version_layer WHERE version = @version_parent;
    INSERT INTO "dbo".nn_version_label (version, id, label, freq)
    SELECT @version, id, label, freq FROM "dbo".nn_version_label WHERE version = @version_parent;
    INSERT INTO "dbo".nn_version_shape (version, shape)
    SELECT @version, shape FROM "dbo".nn_version_shape WHERE version = @version_parent;
    INSERT INTO "dbo".nn_version_user (version, user_digest, novelty, threshold, roaming)
    SELECT @version, user_digest, novelty, threshold, roaming FROM "dbo".nn_version_user WHERE version = @version_parent;
    INSERT INTO "dbo".nn_version_access (version, access)
    SELECT @version, access FROM "dbo".nn_version_access WHERE version = @version_parent;
    INSERT INTO "dbo".nn_version_feature (version, feature, column_name, kind, reason, first, width, categories, folded, spelling, salt, pieces)
    SELECT @version, feature, column_name, kind, reason, first, width, categories, folded, spelling, salt, pieces FROM "dbo".nn_version_feature WHERE version = @version_parent;
    INSERT INTO "dbo".nn_version_input (version, j, feature, raw, start, stop, low, high, blank, typical, role, statistic, other_raw, outcome, salt, entries, fold_entries)
    SELECT @version, j, feature, raw, start, stop, low, high, blank, typical, role, statistic, other_raw, outcome, salt, entries, fold_entries FROM "dbo".nn_version_input WHERE version = @version_parent;
    INSERT INTO "dbo".nn_version_histogram (version, feature, measure, bucket, n)
    SELECT @version, feature, measure, bucket, n FROM "dbo".nn_version_histogram WHERE version = @version_parent;
    INSERT INTO "dbo".nn_version_score (version, target, best, score, n)
    SELECT @version, target, best, score, n FROM "dbo".nn_version_score WHERE version = @version_parent;
    INSERT INTO "dbo".nn_version_epoch (version, epoch, steps, examples, loss, lr, elapsed_ms, validation_loss, validation_accuracy, test_loss, test_accuracy, validation_auc, validation_rmse, test_auc, test_rmse, validation_baseline_rmse, test_baseline_rmse, validation_z, test_z, table_rows, buffer_hits, buffer_reads, temp_bytes)
    SELECT @version, epoch, steps, examples, loss, lr, elapsed_ms, validation_loss, validation_accuracy, test_loss, test_accuracy, validation_auc, validation_rmse, test_auc, test_rmse, validation_baseline_rmse, test_baseline_rmse, validation_z, test_z, table_rows, buffer_hits, buffer_reads, temp_bytes FROM "dbo".nn_version_epoch WHERE version = @version_parent;

    -- A published parent's weights become the checkpoint. An unfinished one has a checkpoint, and perhaps its best weights so far.
    INSERT INTO "dbo".nn_checkpoint (version, layer, parameter, i, j, value, velocity, mean, variance, row_variance, ahead)
    SELECT @version, layer, parameter, i, j, value, velocity, mean, variance, row_variance, ahead FROM "dbo".nn_checkpoint WHERE version = @version_parent
    UNION ALL
    SELECT @version, layer, parameter, i, j, value, velocity, mean, variance, row_variance, ahead FROM "dbo".nn_version_tensor WHERE version = @version_parent AND NOT @version_parent <> coalesce((SELECT version FROM "dbo".nn_name WHERE model = @version_model), 0);

    INSERT INTO "dbo".nn_version_tensor (version, layer, parameter, i, j, value, velocity, mean, variance, row_variance, ahead)
    SELECT @version, layer, parameter, i, j, value, velocity, mean, variance, row_variance, ahead FROM "dbo".nn_version_tensor WHERE version = @version_parent AND @version_parent <> coalesce((SELECT version FROM "dbo".nn_name WHERE model = @version_model), 0);

    UPDATE "dbo".nn_version SET origin = parent_origin, task = parent_task, input_column = parent_input_column, input_scale = parent_input_scale, target_column = parent_target_column, target_type = parent_target_type, target_center = parent_target_center, target_scale = parent_target_scale, positive = parent_positive, tokenizer = parent_tokenizer, audit_threshold = parent_audit_threshold, loss = parent_loss, epochs = parent_epochs, examples = parent_examples, steps = parent_steps, prior_steps = parent_prior_steps, prior_epochs = parent_prior_epochs, kept_epoch = parent_kept_epoch, encoding = parent_encoding, batches = parent_batches, signature = parent_signature, target_mean = parent_target_mean, training_scale = parent_training_scale, threshold = parent_threshold, threshold_class = parent_threshold_class, band_starts = parent_band_starts, low_factors = parent_low_factors, high_factors = parent_high_factors, weights_from = parent_weights_from, novelty = parent_novelty
    FROM (SELECT origin AS parent_origin, task AS parent_task, input_column AS parent_input_column, input_scale AS parent_input_scale, target_column AS parent_target_column, target_type AS parent_target_type, target_center AS parent_target_center, target_scale AS parent_target_scale, positive AS parent_positive, tokenizer AS parent_tokenizer, audit_threshold AS parent_audit_threshold, loss AS parent_loss, epochs AS parent_epochs, examples AS parent_examples, steps AS parent_steps, prior_steps AS parent_prior_steps, prior_epochs AS parent_prior_epochs, kept_epoch AS parent_kept_epoch, encoding AS parent_encoding, batches AS parent_batches, signature AS parent_signature, target_mean AS parent_target_mean, training_scale AS parent_training_scale, threshold AS parent_threshold, threshold_class AS parent_threshold_class, band_starts AS parent_band_starts, low_factors AS parent_low_factors, high_factors AS parent_high_factors, weights_from AS parent_weights_from, novelty AS parent_novelty FROM "dbo".nn_version WHERE version = @version_parent) AS inherited
    WHERE version = @version;

    UPDATE "dbo".nn_version SET target_scale = training_scale, training_scale = NULL WHERE version = @version AND training_scale IS NOT NULL;

    UPDATE "dbo".nn_version SET kept_epoch = NULL WHERE version = @version AND NOT @version_parent <> coalesce((SELECT version FROM "dbo".nn_name WHERE model = @version_model), 0);
  END;
  SELECT @option_inputs = CAST("dbo".nn_option_value(@version, N'inputs') AS INTEGER), @option_source = CAST("dbo".nn_option_value(@version, N'source') AS NVARCHAR(MAX)) FROM "dbo".nn_version WHERE version = @version;
  SET @message = (SELECT min(message) FROM (
    SELECT CASE WHEN @option_source IS NULL AND @option_inputs IS NULL THEN 'say what to learn from with --from.' END AS message
  ) AS messages);
  EXEC "dbo".nn_say @message, 1;
  SELECT @option_interval = CAST("dbo".nn_option_value(@version, N'interval') AS FLOAT), @option_negatives = CAST("dbo".nn_option_value(@version, N'negatives') AS INTEGER), @option_optimizer = CAST("dbo".nn_option_value(@version, N'optimizer') AS NVARCHAR(MAX)), @option_token_boost = CAST("dbo".nn_option_value(@version, N'token_boost') AS FLOAT), @option_workers = CAST("dbo".nn_option_value(@version, N'workers') AS INTEGER), @version_task = task FROM "dbo".nn_version WHERE version = @version;
  SET @message = (SELECT min(message) FROM (
    SELECT concat(asked, ' is not available on ', N'SQL Server', '. Train such a model on DuckDB or PostgreSQL.') AS message
    FROM (SELECT CASE WHEN @option_optimizer = 'centred_adam' THEN '--optimizer centred_adam'
                      WHEN @option_token_boost > 1 THEN concat('--optimizer ', @option_optimizer, ' for a language model')
                      WHEN @version_task = 'anomaly' THEN '--task anomaly' WHEN @option_interval IS NOT NULL THEN '--interval'
                      WHEN @option_negatives > 0 THEN '--negatives' WHEN @option_workers IS NOT NULL THEN '--workers' END AS asked) AS options
    WHERE asked IS NOT NULL AND CAST(0 AS BIT) = CAST(0 AS BIT)
  ) AS messages);
  EXEC "dbo".nn_say @message, 1;
END;
GO

CREATE PROCEDURE "dbo".nn_phase_open @version INT, @title NVARCHAR(600) AS
BEGIN
  DECLARE
    @message NVARCHAR(2000),
    @option_new_input NVARCHAR(MAX),
    @option_new_target NVARCHAR(MAX),
    @option_target NVARCHAR(MAX),
    @option_text NVARCHAR(MAX);
  SELECT @option_new_input = CAST("dbo".nn_option_value(@version, N'new_input') AS NVARCHAR(MAX)), @option_new_target = CAST("dbo".nn_option_value(@version, N'new_target') AS NVARCHAR(MAX)), @option_target = CAST("dbo".nn_option_value(@version, N'target') AS NVARCHAR(MAX)), @option_text = CAST("dbo".nn_option_value(@version, N'text') AS NVARCHAR(MAX)) FROM "dbo".nn_version WHERE version = @version;
  UPDATE "dbo".nn_version SET
    input_column = coalesce(@option_new_input, @option_text, input_column),
    target_column = CASE WHEN task <> 'language' THEN coalesce(@option_new_target, @option_target, target_column) END
  WHERE version = @version;
END;
GO

CREATE PROCEDURE "dbo".nn_phase_plan @version INT, @title NVARCHAR(600) AS
BEGIN
  DECLARE
    @message NVARCHAR(2000),
    @option_activation NVARCHAR(MAX),
    @option_batch INTEGER,
    @option_by_steps BIT,
    @option_context INTEGER,
    @option_embedding INTEGER,
    @option_epochs INTEGER,
    @option_heads INTEGER,
    @option_inputs INTEGER,
    @option_interval FLOAT,
    @option_layers INTEGER,
    @option_min_count INTEGER,
    @option_more_epochs INTEGER,
    @option_more_steps BIGINT,
    @option_optimizer NVARCHAR(MAX),
    @option_schedule NVARCHAR(MAX),
    @option_seed BIGINT,
    @option_source NVARCHAR(MAX),
    @option_steps BIGINT,
    @version_batches BIGINT,
    @version_encoding NVARCHAR(MAX),
    @version_epochs INTEGER,
    @version_examples BIGINT,
    @version_model NVARCHAR(MAX),
    @version_parent INTEGER,
    @version_prior_epochs INTEGER,
    @version_prior_steps BIGINT,
    @version_steps BIGINT,
    @version_target_center FLOAT,
    @version_target_mean FLOAT,
    @version_target_scale FLOAT,
    @version_task NVARCHAR(MAX);
  SELECT @version_parent = parent FROM "dbo".nn_version WHERE version = @version;
  IF @version_parent IS NULL
  BEGIN
    SELECT @option_embedding = CAST("dbo".nn_option_value(@version, N'embedding') AS INTEGER), @option_inputs = CAST("dbo".nn_option_value(@version, N'inputs') AS INTEGER), @version_encoding = encoding, @version_task = task FROM "dbo".nn_version WHERE version = @version;
    INSERT INTO "dbo".nn_version_option (version, name, place, value)
    SELECT @version, 'hidden', place, CAST(units AS NVARCHAR(MAX))
    FROM (
      -- Wide is one vector, or hundreds of columns, like the pixels of an image.
      SELECT CASE WHEN @version_task = 'language' THEN 'text'
                  WHEN @version_encoding = 'vector' OR (SELECT sum(width) FROM "dbo".nn_version_feature WHERE version = @version) > 200 THEN 'wide'
                  ELSE 'table' END AS input_kind,
             coalesce(@option_inputs, (SELECT count(*) FROM "dbo".nn_version_input WHERE version = @version)) AS input_width,
             (SELECT max("dbo".nn_width(pieces)) FROM "dbo".nn_version_feature WHERE version = @version) AS pieces
    ) AS facts
    CROSS JOIN (SELECT count(*) AS classes FROM "dbo".nn_version_label WHERE version = @version) AS labels
    CROSS APPLY (VALUES
      (0, NULL),
      (1, CASE WHEN @version_encoding = 'sequence' THEN 4 * @option_embedding
               WHEN input_kind = 'text' OR (input_kind = 'wide' AND input_width > 100) THEN 128
               WHEN input_kind = 'wide' THEN 64
               -- Embeddings are a hidden layer already, and another helps only to mix them with other columns.
               WHEN NOT EXISTS (SELECT 1 FROM "dbo".nn_version_feature WHERE version = @version AND kind NOT IN ('text', 'unused')) THEN NULL
               WHEN classes > 10 THEN 128 WHEN classes > 2 THEN 64 ELSE 32 END),
      (2, CASE WHEN input_kind = 'wide' THEN CASE WHEN input_width > 100 THEN 64 ELSE 32 END
               WHEN input_kind = 'table' AND classes <= 2 AND coalesce(pieces, 0) = 0 THEN 16 END)
    ) AS sizes (place, units)
    WHERE (place = 0 OR units IS NOT NULL) AND NOT EXISTS (SELECT 1 FROM "dbo".nn_version_option WHERE version = @version AND name = 'hidden');
    SELECT @option_inputs = CAST("dbo".nn_option_value(@version, N'inputs') AS INTEGER), @version_encoding = encoding, @version_examples = examples, @version_task = task FROM "dbo".nn_version WHERE version = @version;
    INSERT INTO "dbo".nn_version_option (version, name, place, value)
    SELECT @version, name, 0, value FROM (
      SELECT name, value FROM (
        -- Wide is one vector, or hundreds of columns, like the pixels of an image.
        SELECT CASE WHEN @version_task = 'language' THEN 'text'
                    WHEN @version_encoding = 'vector' OR (SELECT sum(width) FROM "dbo".nn_version_feature WHERE version = @version) > 200 THEN 'wide'
                    ELSE 'table' END AS input_kind,
               coalesce(@option_inputs, (SELECT count(*) FROM "dbo".nn_version_input WHERE version = @version)) AS input_width,
               (SELECT max("dbo".nn_width(pieces)) FROM "dbo".nn_version_feature WHERE version = @version) AS pieces
      ) AS facts
      CROSS APPLY (VALUES
        -- Rare tokens and categories get few gradients, which Adam makes up for at some cost.
        ('optimizer', CASE WHEN input_kind = 'table' THEN 'averaged_adam' WHEN @version_encoding = 'sequence' THEN 'light_adam' WHEN CAST(0 AS BIT) = CAST(1 AS BIT) THEN 'centred_adam'
                           WHEN input_kind = 'wide' AND @version_task = 'classify' AND CAST(0 AS BIT) = CAST(0 AS BIT) THEN 'momentum' ELSE 'adam' END),
        -- A distributed step is slow to start, so its batches are few and large.
        ('batch', CAST(CAST(CASE
          WHEN CAST(0 AS BIT) = CAST(1 AS BIT)
            THEN power(2, floor(1e-9 + LOG("dbo".nn_clamp(floor(0.5 + 16 * sqrt(@version_examples)), 32, "dbo".nn_clamp(@version_examples / 8e0, 32, 262144))) / LOG(2e0)))
          WHEN @version_encoding = 'sequence' THEN 16
          WHEN input_kind = 'table' THEN "dbo".nn_clamp(floor(@version_examples / 24e0), 32, 256)
          WHEN @version_examples < 2000 THEN 32
          WHEN @version_examples < 10000 THEN 64
          WHEN input_kind = 'text' THEN 256
          ELSE 128 END AS INTEGER) AS NVARCHAR(MAX)))
      ) AS defaults (name, value)
    ) AS defaults
    WHERE value IS NOT NULL AND name COLLATE Latin1_General_BIN2 NOT IN (SELECT name FROM "dbo".nn_version_option WHERE version = @version);
    SELECT @option_batch = CAST("dbo".nn_option_value(@version, N'batch') AS INTEGER), @option_embedding = CAST("dbo".nn_option_value(@version, N'embedding') AS INTEGER), @option_epochs = CAST("dbo".nn_option_value(@version, N'epochs') AS INTEGER), @option_inputs = CAST("dbo".nn_option_value(@version, N'inputs') AS INTEGER), @option_optimizer = CAST("dbo".nn_option_value(@version, N'optimizer') AS NVARCHAR(MAX)), @option_schedule = CAST("dbo".nn_option_value(@version, N'schedule') AS NVARCHAR(MAX)), @option_steps = CAST("dbo".nn_option_value(@version, N'steps') AS BIGINT), @version_encoding = encoding, @version_examples = examples, @version_task = task FROM "dbo".nn_version WHERE version = @version;
    INSERT INTO "dbo".nn_version_option (version, name, place, value)
    SELECT @version, name, 0, value FROM (
      -- The defaults that depend on the optimiser and the batch.
      SELECT name, value FROM (
        SELECT input_kind, CASE WHEN @version_task = 'regress' THEN 0.05 WHEN input_kind = 'table' THEN 0.25 ELSE 1 END AS caution,
               CASE WHEN input_kind = 'table' AND @option_optimizer = 'averaged_adam' THEN 1 END AS averages,
               CASE WHEN input_kind = 'text' AND @option_optimizer IN ('light_adam', 'centred_adam') AND CAST(0 AS BIT) = CAST(1 AS BIT) THEN 1 END AS boosts,
               (SELECT count(*) FROM "dbo".nn_version_label WHERE version = @version) AS labels
        FROM (
          -- Wide is one vector, or hundreds of columns, like the pixels of an image.
          SELECT CASE WHEN @version_task = 'language' THEN 'text'
                      WHEN @version_encoding = 'vector' OR (SELECT sum(width) FROM "dbo".nn_version_feature WHERE version = @version) > 200 THEN 'wide'
                      ELSE 'table' END AS input_kind,
                 coalesce(@option_inputs, (SELECT count(*) FROM "dbo".nn_version_input WHERE version = @version)) AS input_width,
                 (SELECT max("dbo".nn_width(pieces)) FROM "dbo".nn_version_feature WHERE version = @version) AS pieces
        ) AS facts
      ) AS cautious
      CROSS APPLY (VALUES
        ('lr', CAST(CAST(CASE
          WHEN @option_optimizer = 'sgd' THEN 0.2 * caution
          WHEN @option_optimizer = 'momentum' THEN CASE WHEN @option_batch < 64 THEN 0.05 WHEN @option_batch < 128 THEN 0.1 ELSE 0.2 END * caution
          WHEN @version_encoding = 'sequence' AND boosts = 1 THEN "dbo".nn_clamp(0.32e0 / @option_embedding, 0.0001, 0.005)
          WHEN @option_optimizer = 'centred_adam' THEN CASE WHEN @option_batch < 128 THEN 0.006 WHEN input_kind = 'text' THEN 0.01 ELSE 0.012 END
          WHEN @version_encoding = 'sequence' THEN "dbo".nn_clamp(0.64e0 / @option_embedding, 0.0001, 0.01)
          WHEN averages = 1 OR (CAST(0 AS BIT) = CAST(1 AS BIT) AND input_kind = 'table') THEN 0.02
          WHEN CAST(0 AS BIT) = CAST(1 AS BIT) OR input_kind = 'table' OR @option_batch >= 256 THEN 0.01
          WHEN input_kind = 'wide' THEN 0.002
          ELSE 0.005 END AS DECIMAL(5, 4)) AS NVARCHAR(MAX))),
        -- A token's own rows learn from few examples, so they must move far for each.
        ('token_boost', CASE WHEN boosts = 1 THEN CASE @version_encoding WHEN 'sequence' THEN '8' ELSE '3' END END),
        -- Sampling saves a transformer less, and costs it more accuracy.
        ('negatives', CASE WHEN boosts IS NULL THEN NULL WHEN @version_encoding = 'window' AND labels > 400 THEN '128' WHEN labels > 2000 THEN '1000' END),
        ('weight_decay', CASE WHEN @option_optimizer = 'centred_adam' THEN CASE input_kind WHEN 'text' THEN '0.03' ELSE '0.1' END
          WHEN averages IS NULL THEN '0' WHEN @version_examples < 100000 AND @version_task <> 'anomaly' THEN '0.1' ELSE '0.02' END),
        -- An average of the weights settles as a falling rate would make them, so the run can stop at any time.
        ('schedule', CASE WHEN averages = 1 THEN 'constant' ELSE 'warm' END),
        ('patience', CASE WHEN averages = 1 AND @option_epochs IS NULL AND @option_steps IS NULL AND coalesce(@option_schedule, 'constant') = 'constant'
                          THEN CAST(CAST("dbo".nn_clamp(floor(120e0 * @option_batch / nullif(@version_examples, 0) + 0.5), 1, 8) AS INTEGER) AS NVARCHAR(MAX)) END)
      ) AS defaults (name, value)
    ) AS defaults
    WHERE value IS NOT NULL AND name COLLATE Latin1_General_BIN2 NOT IN (SELECT name FROM "dbo".nn_version_option WHERE version = @version);
    SELECT @option_batch = CAST("dbo".nn_option_value(@version, N'batch') AS INTEGER), @option_epochs = CAST("dbo".nn_option_value(@version, N'epochs') AS INTEGER), @option_optimizer = CAST("dbo".nn_option_value(@version, N'optimizer') AS NVARCHAR(MAX)), @option_steps = CAST("dbo".nn_option_value(@version, N'steps') AS BIGINT), @version_examples = examples, @version_task = task FROM "dbo".nn_version WHERE version = @version;
    -- A quantity takes more steps to pin down than a class.
    UPDATE "dbo".nn_version SET batches = new_batches, epochs = CASE WHEN new_batches = 0 THEN 0 ELSE coalesce(@option_epochs, "dbo".nn_clamp(
      coalesce(CEILING(CAST(@option_steps AS FLOAT) / new_batches), 0),
      "dbo".nn_clamp(floor(usual_steps / new_batches), CASE WHEN new_batches > 5 * many_batches AND @option_optimizer IN (N'light_adam', N'averaged_adam', N'centred_adam') THEN 1
             WHEN new_batches > many_batches THEN 2 WHEN @option_optimizer IN ('light_adam', 'centred_adam') THEN 3 ELSE 4 END, most_epochs),
      1e9)) END
    FROM (
      SELECT CAST(CEILING(CAST(@version_examples AS FLOAT) / @option_batch) AS BIGINT) AS new_batches,
             CASE WHEN @version_task = 'language' AND @option_optimizer IN ('light_adam', 'centred_adam') THEN 700e0
        WHEN @version_task = 'regress' AND @option_optimizer <> 'averaged_adam' THEN 3500e0 ELSE 1200e0 END
               / CASE WHEN CAST(0 AS BIT) = CAST(1 AS BIT) THEN 10 ELSE 1 END AS usual_steps,
             CASE WHEN CAST(0 AS BIT) = CAST(1 AS BIT) THEN 100 WHEN @option_optimizer = 'averaged_adam' THEN 400
                  WHEN @option_optimizer = 'centred_adam' THEN CASE @version_task WHEN 'language' THEN 300 ELSE 1000 END ELSE 5000 END AS many_batches,
             CASE WHEN @version_task = 'language' THEN 20 ELSE 30 END AS most_epochs
    ) AS sizes
    WHERE version = @version;
    SELECT @option_activation = CAST("dbo".nn_option_value(@version, N'activation') AS NVARCHAR(MAX)), @option_context = CAST("dbo".nn_option_value(@version, N'context') AS INTEGER), @option_embedding = CAST("dbo".nn_option_value(@version, N'embedding') AS INTEGER), @option_heads = CAST("dbo".nn_option_value(@version, N'heads') AS INTEGER), @option_inputs = CAST("dbo".nn_option_value(@version, N'inputs') AS INTEGER), @option_interval = CAST("dbo".nn_option_value(@version, N'interval') AS FLOAT), @option_layers = CAST("dbo".nn_option_value(@version, N'layers') AS INTEGER), @version_encoding = encoding, @version_task = task FROM "dbo".nn_version WHERE version = @version;
    -- The network. Before any row is read, this gives the smallest one that the options allow.
    UPDATE "dbo".nn_version SET loss = CASE
      WHEN task = 'regress' THEN concat(CASE WHEN target_center < target_mean THEN 'rectified' ELSE 'squared' END, CASE WHEN @option_interval IS NULL THEN '_error' ELSE '_interval' END)
      WHEN task = 'anomaly' THEN 'logistic'
      WHEN encoding = 'sequence' THEN 'padded_cross_entropy' ELSE 'cross_entropy' END
    WHERE version = @version;
    DELETE FROM "dbo".nn_version_layer WHERE version = @version;

    WITH facts AS (
      SELECT CASE @version_encoding WHEN 'window' THEN @option_context * @option_embedding WHEN 'sequence' THEN @option_embedding
                              ELSE coalesce(nullif(input_width, 0), 1) END AS input_width,
             coalesce(nullif((SELECT count(*) FROM "dbo".nn_version_label WHERE version = @version), 0),
                      (SELECT CASE loss WHEN N'cross_entropy' THEN
                        1
                      WHEN N'padded_cross_entropy' THEN
                        1
                      WHEN N'squared_error' THEN
                        1
                      WHEN N'rectified_error' THEN
                        1
                      WHEN N'squared_interval' THEN
                        3
                      WHEN N'rectified_interval' THEN
                        3
                      WHEN N'logistic' THEN
                        1 END FROM "dbo".nn_version WHERE version = @version)) AS outputs,
             coalesce(@option_layers, 0) AS blocks, pieces, 32 AS piece_width
      FROM (
        -- Wide is one vector, or hundreds of columns, like the pixels of an image.
        SELECT CASE WHEN @version_task = 'language' THEN 'text'
                    WHEN @version_encoding = 'vector' OR (SELECT sum(width) FROM "dbo".nn_version_feature WHERE version = @version) > 200 THEN 'wide'
                    ELSE 'table' END AS input_kind,
               coalesce(@option_inputs, (SELECT count(*) FROM "dbo".nn_version_input WHERE version = @version)) AS input_width,
               (SELECT max("dbo".nn_width(pieces)) FROM "dbo".nn_version_feature WHERE version = @version) AS pieces
      ) AS kinds
    ),
    hidden AS (SELECT place, CAST(value AS INTEGER) AS units FROM "dbo".nn_version_option WHERE version = @version AND name = 'hidden' AND place > 0),
    body (layer, kind, units) AS (
      SELECT 0, CASE @version_encoding WHEN 'window' THEN 'embedding' ELSE 'sequence_embedding' END, @option_embedding WHERE @version_task = 'language'
      UNION ALL
      SELECT 0, 'embedding_bag', input_width + piece_width FROM facts WHERE pieces > 0
      UNION ALL
      SELECT place, CASE @option_activation WHEN 'none' THEN 'dense' ELSE concat('dense_', @option_activation) END, units FROM hidden WHERE @version_encoding <> 'sequence'
      UNION ALL
      SELECT k, 'transformer_block', @option_embedding FROM facts CROSS APPLY (SELECT n FROM "dbo".nn_range(1, blocks)) AS each_block (k)
      UNION ALL
      SELECT blocks + 1, 'layer_norm', @option_embedding FROM facts WHERE blocks > 0
    ),
    layers AS (
      SELECT layer, kind, units, outputs, pieces, piece_width,
             CASE WHEN @version_task = 'language' AND layer <= 1 THEN CASE layer WHEN 0 THEN @option_context ELSE input_width END
                  ELSE coalesce(lag(units) OVER (ORDER BY layer), input_width) END AS inputs
      FROM (SELECT * FROM body UNION ALL SELECT (SELECT coalesce(max(layer), 0) + 1 FROM body), 'dense', outputs FROM facts) AS stack, facts
    )
    -- Any other size that a layer asks for is the option of that name.
    INSERT INTO "dbo".nn_version_layer (version, layer, kind, dimension, size)
    SELECT @version, layer, kind, dimension, CASE dimension
      WHEN 'inputs' THEN inputs
      WHEN 'units' THEN units
      WHEN 'tokens' THEN coalesce(pieces, outputs)
      WHEN 'piece_width' THEN piece_width
      WHEN 'head_width' THEN floor(units / @option_heads)
      ELSE (SELECT coalesce(CAST(max(value) AS INTEGER), 1) FROM "dbo".nn_version_option WHERE version = @version AND name = dimension COLLATE Latin1_General_BIN2) END
    FROM layers JOIN (VALUES
      (N'dense_relu', N'inputs'),
      (N'dense_relu', N'units'),
      (N'dense_tanh', N'inputs'),
      (N'dense_tanh', N'units'),
      (N'dense_sigmoid', N'inputs'),
      (N'dense_sigmoid', N'units'),
      (N'dense', N'inputs'),
      (N'dense', N'units'),
      (N'dense_prelu', N'inputs'),
      (N'dense_prelu', N'units'),
      (N'dense_elu', N'inputs'),
      (N'dense_elu', N'units'),
      (N'dense_selu', N'inputs'),
      (N'dense_selu', N'units'),
      (N'dense_softplus', N'inputs'),
      (N'dense_softplus', N'units'),
      (N'dense_silu', N'inputs'),
      (N'dense_silu', N'units'),
      (N'dense_gelu', N'inputs'),
      (N'dense_gelu', N'units'),
      (N'dense_gelu_tanh', N'inputs'),
      (N'dense_gelu_tanh', N'units'),
      (N'embedding', N'inputs'),
      (N'embedding', N'units'),
      (N'embedding', N'tokens'),
      (N'sequence_embedding', N'inputs'),
      (N'sequence_embedding', N'units'),
      (N'sequence_embedding', N'tokens'),
      (N'transformer_block', N'inputs'),
      (N'transformer_block', N'units'),
      (N'transformer_block', N'head_width'),
      (N'transformer_block', N'heads'),
      (N'transformer_block', N'hidden'),
      (N'layer_norm', N'inputs'),
      (N'layer_norm', N'units'),
      (N'embedding_bag', N'inputs'),
      (N'embedding_bag', N'units'),
      (N'embedding_bag', N'tokens'),
      (N'embedding_bag', N'piece_width')
    ) AS declared (of_kind, dimension) ON of_kind = kind;
    SELECT @option_batch = CAST("dbo".nn_option_value(@version, N'batch') AS INTEGER), @option_context = CAST("dbo".nn_option_value(@version, N'context') AS INTEGER), @option_min_count = CAST("dbo".nn_option_value(@version, N'min_count') AS INTEGER), @version_encoding = encoding, @version_model = model, @version_task = task FROM "dbo".nn_version WHERE version = @version;
    SET @message = (SELECT min(message) FROM (
      SELECT concat(asker, ' calls for ', "dbo".nn_formatted(amount, 0), ' ', things, ', and the limit is ', "dbo".nn_formatted(most, 0), '.') AS message
      FROM (
        SELECT 'vocabulary' AS limited, count(*) AS amount, concat('--min-count ', @option_min_count) AS asker
        FROM "dbo".nn_version_label WHERE version = @version AND @version_task = 'language'
        UNION ALL
        SELECT 'width', size, CASE dimension WHEN 'inputs' THEN '--context times --embedding' ELSE '--embedding' END
        FROM "dbo".nn_version_layer WHERE version = @version AND layer = 1 AND dimension IN ('inputs', 'hidden') AND @version_task = 'language'
        UNION ALL
        SELECT 'parameters', sum(CAST(height AS BIGINT) * width), concat('model "', @version_model, '"') FROM "dbo".nn_version_parameter WHERE version = @version
        UNION ALL
        -- A distributed batch is worked on in blocks, and a transformer has a row for each token.
        SELECT 'activations',
               CAST(CASE WHEN CAST(0 AS BIT) = CAST(1 AS BIT) AND @option_batch > 256 THEN 256 ELSE @option_batch END AS BIGINT)
                 * max(CASE dimension WHEN 'heads' THEN size * @option_context ELSE size END) * CASE @version_encoding WHEN 'sequence' THEN @option_context ELSE 1 END,
               concat('--batch ', @option_batch)
        FROM "dbo".nn_version_layer WHERE version = @version
      ) AS amounts
      JOIN "dbo".nn_limit ON name = limited COLLATE Latin1_General_BIN2
      WHERE amount > most
    ) AS messages);
    EXEC "dbo".nn_say @message, 1;
  END;
  SELECT @version_parent = parent FROM "dbo".nn_version WHERE version = @version;
  IF @version_parent IS NOT NULL
  BEGIN
    SELECT @option_batch = CAST("dbo".nn_option_value(@version, N'batch') AS INTEGER), @option_by_steps = CASE "dbo".nn_option_value(@version, N'by_steps') WHEN 'true' THEN 1 ELSE 0 END, @option_epochs = CAST("dbo".nn_option_value(@version, N'epochs') AS INTEGER), @option_more_epochs = CAST("dbo".nn_option_value(@version, N'more_epochs') AS INTEGER), @option_more_steps = CAST("dbo".nn_option_value(@version, N'more_steps') AS BIGINT), @option_source = CAST("dbo".nn_option_value(@version, N'source') AS NVARCHAR(MAX)), @option_steps = CAST("dbo".nn_option_value(@version, N'steps') AS BIGINT), @version_batches = batches, @version_epochs = epochs, @version_examples = examples, @version_model = model, @version_parent = parent, @version_prior_epochs = prior_epochs, @version_prior_steps = prior_steps, @version_steps = steps FROM "dbo".nn_version WHERE version = @version;
    SET @message = (SELECT min(message) FROM (
      SELECT concat('model "', @version_model, '" has had ', @version_steps, ' steps in ', (SELECT count(*) FROM "dbo".nn_version_epoch WHERE version = @version),
             ' epochs. With --resume, --epochs and --steps count those too, so ask for more.') AS message FROM (
        -- New epochs get a schedule of their own. Old ones go on from the same share of theirs.
        SELECT *, coalesce(more_epochs, @option_epochs - epochs_before, "dbo".nn_clamp(
          coalesce(CEILING(CAST(@option_steps - @version_steps + reached AS FLOAT) / new_batches), 0), @version_prior_epochs + @version_epochs - epochs_before, 1e9)) AS new_epochs
        FROM (
          SELECT new_batches, more_epochs,
                 CASE WHEN afresh = 1 THEN (SELECT count(*) FROM "dbo".nn_version_epoch WHERE version = @version) ELSE @version_prior_epochs END AS epochs_before,
                 CASE WHEN afresh = 1 THEN 0 ELSE CAST(floor(CAST((@version_steps - @version_prior_steps) * new_batches AS FLOAT) / nullif(@version_batches, 0)) AS BIGINT) END AS reached,
                 CASE WHEN afresh = 0 THEN nullif((SELECT examples FROM "dbo".nn_version WHERE version = @version_parent), @version_examples) END AS other_examples
          FROM (
            SELECT *, CASE
              WHEN @option_more_epochs IS NULL THEN CASE WHEN NOT @version_parent <> coalesce((SELECT version FROM "dbo".nn_name WHERE model = @version_model), 0) AND @version_steps >= @version_prior_steps + CAST(@version_batches AS BIGINT) * @version_epochs THEN 1 ELSE 0 END
              -- A call of nn_train that was interrupted, made again, ends as it would have.
              WHEN @version_parent <> coalesce((SELECT version FROM "dbo".nn_name WHERE model = @version_model), 0) AND more_epochs = @version_epochs AND coalesce(@option_source, '') = coalesce((SELECT value FROM "dbo".nn_version_option WHERE version = @version_parent AND name = 'source'), '') THEN 0
              ELSE 1 END AS afresh
            FROM (
              SELECT new_batches, CASE WHEN @option_by_steps = CAST(1 AS BIT) THEN CAST("dbo".nn_clamp(CEILING(CAST(@option_more_steps AS FLOAT) / new_batches), 1, 1e9) AS INTEGER)
                                       ELSE @option_more_epochs END AS more_epochs
              FROM (SELECT CAST(CEILING(CAST(@version_examples AS FLOAT) / @option_batch) AS BIGINT) AS new_batches) AS counted
            ) AS asked
          ) AS sizes
        ) AS resumed
      ) AS resumed
      WHERE new_epochs < 1 OR reached > new_batches * new_epochs OR @option_steps < @version_steps
    ) AS messages);
    EXEC "dbo".nn_say @message, 1;
    SELECT @option_batch = CAST("dbo".nn_option_value(@version, N'batch') AS INTEGER), @option_by_steps = CASE "dbo".nn_option_value(@version, N'by_steps') WHEN 'true' THEN 1 ELSE 0 END, @option_epochs = CAST("dbo".nn_option_value(@version, N'epochs') AS INTEGER), @option_more_epochs = CAST("dbo".nn_option_value(@version, N'more_epochs') AS INTEGER), @option_more_steps = CAST("dbo".nn_option_value(@version, N'more_steps') AS BIGINT), @option_source = CAST("dbo".nn_option_value(@version, N'source') AS NVARCHAR(MAX)), @option_steps = CAST("dbo".nn_option_value(@version, N'steps') AS BIGINT), @version_batches = batches, @version_epochs = epochs, @version_examples = examples, @version_model = model, @version_parent = parent, @version_prior_epochs = prior_epochs, @version_prior_steps = prior_steps, @version_steps = steps FROM "dbo".nn_version WHERE version = @version;
    SET @message = (SELECT min(message) FROM (
      SELECT concat('The source now gives ', @version_examples, ' examples where it gave ', other_examples, ', so the batches differ.') AS message
      FROM (
        -- New epochs get a schedule of their own. Old ones go on from the same share of theirs.
        SELECT *, coalesce(more_epochs, @option_epochs - epochs_before, "dbo".nn_clamp(
          coalesce(CEILING(CAST(@option_steps - @version_steps + reached AS FLOAT) / new_batches), 0), @version_prior_epochs + @version_epochs - epochs_before, 1e9)) AS new_epochs
        FROM (
          SELECT new_batches, more_epochs,
                 CASE WHEN afresh = 1 THEN (SELECT count(*) FROM "dbo".nn_version_epoch WHERE version = @version) ELSE @version_prior_epochs END AS epochs_before,
                 CASE WHEN afresh = 1 THEN 0 ELSE CAST(floor(CAST((@version_steps - @version_prior_steps) * new_batches AS FLOAT) / nullif(@version_batches, 0)) AS BIGINT) END AS reached,
                 CASE WHEN afresh = 0 THEN nullif((SELECT examples FROM "dbo".nn_version WHERE version = @version_parent), @version_examples) END AS other_examples
          FROM (
            SELECT *, CASE
              WHEN @option_more_epochs IS NULL THEN CASE WHEN NOT @version_parent <> coalesce((SELECT version FROM "dbo".nn_name WHERE model = @version_model), 0) AND @version_steps >= @version_prior_steps + CAST(@version_batches AS BIGINT) * @version_epochs THEN 1 ELSE 0 END
              -- A call of nn_train that was interrupted, made again, ends as it would have.
              WHEN @version_parent <> coalesce((SELECT version FROM "dbo".nn_name WHERE model = @version_model), 0) AND more_epochs = @version_epochs AND coalesce(@option_source, '') = coalesce((SELECT value FROM "dbo".nn_version_option WHERE version = @version_parent AND name = 'source'), '') THEN 0
              ELSE 1 END AS afresh
            FROM (
              SELECT new_batches, CASE WHEN @option_by_steps = CAST(1 AS BIT) THEN CAST("dbo".nn_clamp(CEILING(CAST(@option_more_steps AS FLOAT) / new_batches), 1, 1e9) AS INTEGER)
                                       ELSE @option_more_epochs END AS more_epochs
              FROM (SELECT CAST(CEILING(CAST(@version_examples AS FLOAT) / @option_batch) AS BIGINT) AS new_batches) AS counted
            ) AS asked
          ) AS sizes
        ) AS resumed
      ) AS resumed WHERE other_examples > 0
    ) AS messages);
    EXEC "dbo".nn_say @message, 0;
    SELECT @option_batch = CAST("dbo".nn_option_value(@version, N'batch') AS INTEGER), @option_by_steps = CASE "dbo".nn_option_value(@version, N'by_steps') WHEN 'true' THEN 1 ELSE 0 END, @option_epochs = CAST("dbo".nn_option_value(@version, N'epochs') AS INTEGER), @option_more_epochs = CAST("dbo".nn_option_value(@version, N'more_epochs') AS INTEGER), @option_more_steps = CAST("dbo".nn_option_value(@version, N'more_steps') AS BIGINT), @option_source = CAST("dbo".nn_option_value(@version, N'source') AS NVARCHAR(MAX)), @option_steps = CAST("dbo".nn_option_value(@version, N'steps') AS BIGINT), @version_batches = batches, @version_epochs = epochs, @version_examples = examples, @version_model = model, @version_parent = parent, @version_prior_epochs = prior_epochs, @version_prior_steps = prior_steps, @version_steps = steps FROM "dbo".nn_version WHERE version = @version;
    -- The best epoch so far no longer counts if it was judged on other rows.
    UPDATE "dbo".nn_version SET
      batches = new_batches, epochs = new_epochs, prior_epochs = epochs_before, prior_steps = steps - reached,
      kept_epoch = CASE WHEN other_examples IS NULL AND reached > 0 THEN kept_epoch END
    FROM (
      -- New epochs get a schedule of their own. Old ones go on from the same share of theirs.
      SELECT *, coalesce(more_epochs, @option_epochs - epochs_before, "dbo".nn_clamp(
        coalesce(CEILING(CAST(@option_steps - @version_steps + reached AS FLOAT) / new_batches), 0), @version_prior_epochs + @version_epochs - epochs_before, 1e9)) AS new_epochs
      FROM (
        SELECT new_batches, more_epochs,
               CASE WHEN afresh = 1 THEN (SELECT count(*) FROM "dbo".nn_version_epoch WHERE version = @version) ELSE @version_prior_epochs END AS epochs_before,
               CASE WHEN afresh = 1 THEN 0 ELSE CAST(floor(CAST((@version_steps - @version_prior_steps) * new_batches AS FLOAT) / nullif(@version_batches, 0)) AS BIGINT) END AS reached,
               CASE WHEN afresh = 0 THEN nullif((SELECT examples FROM "dbo".nn_version WHERE version = @version_parent), @version_examples) END AS other_examples
        FROM (
          SELECT *, CASE
            WHEN @option_more_epochs IS NULL THEN CASE WHEN NOT @version_parent <> coalesce((SELECT version FROM "dbo".nn_name WHERE model = @version_model), 0) AND @version_steps >= @version_prior_steps + CAST(@version_batches AS BIGINT) * @version_epochs THEN 1 ELSE 0 END
            -- A call of nn_train that was interrupted, made again, ends as it would have.
            WHEN @version_parent <> coalesce((SELECT version FROM "dbo".nn_name WHERE model = @version_model), 0) AND more_epochs = @version_epochs AND coalesce(@option_source, '') = coalesce((SELECT value FROM "dbo".nn_version_option WHERE version = @version_parent AND name = 'source'), '') THEN 0
            ELSE 1 END AS afresh
          FROM (
            SELECT new_batches, CASE WHEN @option_by_steps = CAST(1 AS BIT) THEN CAST("dbo".nn_clamp(CEILING(CAST(@option_more_steps AS FLOAT) / new_batches), 1, 1e9) AS INTEGER)
                                     ELSE @option_more_epochs END AS more_epochs
            FROM (SELECT CAST(CEILING(CAST(@version_examples AS FLOAT) / @option_batch) AS BIGINT) AS new_batches) AS counted
          ) AS asked
        ) AS sizes
      ) AS resumed
    ) AS resumed
    WHERE version = @version;
    INSERT INTO "dbo".nn_version_option (version, name, place, value)
    SELECT version, 'steps', 0, CAST(prior_steps + @option_more_steps AS NVARCHAR(MAX)) FROM "dbo".nn_version WHERE version = @version AND @option_more_steps IS NOT NULL;
    SELECT @option_batch = CAST("dbo".nn_option_value(@version, N'batch') AS INTEGER), @option_context = CAST("dbo".nn_option_value(@version, N'context') AS INTEGER), @option_min_count = CAST("dbo".nn_option_value(@version, N'min_count') AS INTEGER), @version_encoding = encoding, @version_model = model, @version_task = task FROM "dbo".nn_version WHERE version = @version;
    SET @message = (SELECT min(message) FROM (
      SELECT concat(asker, ' calls for ', "dbo".nn_formatted(amount, 0), ' ', things, ', and the limit is ', "dbo".nn_formatted(most, 0), '.') AS message
      FROM (
        SELECT 'vocabulary' AS limited, count(*) AS amount, concat('--min-count ', @option_min_count) AS asker
        FROM "dbo".nn_version_label WHERE version = @version AND @version_task = 'language'
        UNION ALL
        SELECT 'width', size, CASE dimension WHEN 'inputs' THEN '--context times --embedding' ELSE '--embedding' END
        FROM "dbo".nn_version_layer WHERE version = @version AND layer = 1 AND dimension IN ('inputs', 'hidden') AND @version_task = 'language'
        UNION ALL
        SELECT 'parameters', sum(CAST(height AS BIGINT) * width), concat('model "', @version_model, '"') FROM "dbo".nn_version_parameter WHERE version = @version
        UNION ALL
        -- A distributed batch is worked on in blocks, and a transformer has a row for each token.
        SELECT 'activations',
               CAST(CASE WHEN CAST(0 AS BIT) = CAST(1 AS BIT) AND @option_batch > 256 THEN 256 ELSE @option_batch END AS BIGINT)
                 * max(CASE dimension WHEN 'heads' THEN size * @option_context ELSE size END) * CASE @version_encoding WHEN 'sequence' THEN @option_context ELSE 1 END,
               concat('--batch ', @option_batch)
        FROM "dbo".nn_version_layer WHERE version = @version
      ) AS amounts
      JOIN "dbo".nn_limit ON name = limited COLLATE Latin1_General_BIN2
      WHERE amount > most
    ) AS messages);
    EXEC "dbo".nn_say @message, 1;
  END;
  SELECT @version_parent = parent FROM "dbo".nn_version WHERE version = @version;
  IF @version_parent IS NULL
  BEGIN
    SELECT @option_optimizer = CAST("dbo".nn_option_value(@version, N'optimizer') AS NVARCHAR(MAX)), @option_seed = CAST("dbo".nn_option_value(@version, N'seed') AS BIGINT), @version_examples = examples, @version_target_center = target_center, @version_target_mean = target_mean, @version_target_scale = target_scale, @version_task = task FROM "dbo".nn_version WHERE version = @version;
    -- The first checkpoint. Two uniform draws make one normal one (Box and Muller).
    INSERT INTO "dbo".nn_checkpoint (version, layer, parameter, i, j, value)
    SELECT version, layer, parameter, i, j.n,
           CASE WHEN deviation = 0 THEN mean ELSE deviation * SQRT(-2 * LOG(radius.draw)) * COS(2 * PI() * angle.draw) END
    FROM (
      -- The mean and the deviation of each row of each tensor at first. The last layer of a regressor, and under
      -- the lighter Adams of any model, starts out predicting what a constant would.
      SELECT p.version, layer, parameter, tensor, i, width,
             CASE WHEN layer = last_layer AND is_light = 1 AND @version_task <> 'language' THEN deviation / 10 ELSE deviation END AS deviation,
             CASE WHEN layer < last_layer OR parameter <> 'bias' THEN mean
                  WHEN @version_task = 'regress' THEN (@version_target_mean - @version_target_center) / @version_target_scale + CASE i WHEN 1 THEN -1 WHEN 2 THEN 1 ELSE 0 END
                  WHEN @version_task = 'anomaly' THEN LOG("dbo".nn_clamp(@version_target_mean / nullif(1 - @version_target_mean, 0), 1, 100))
                  WHEN is_light = 1 THEN LOG((freq + 1e0) / (@version_examples + 1)) ELSE mean END AS mean
      FROM "dbo".nn_version_parameter AS p
      CROSS JOIN (SELECT max(layer) AS last_layer, CASE WHEN @option_optimizer IN (N'light_adam', N'averaged_adam', N'centred_adam') THEN 1 END AS is_light
                  FROM "dbo".nn_version_layer WHERE version = @version) AS layers
      CROSS APPLY (SELECT n FROM "dbo".nn_range(0, height - 1)) AS each_row (i)
      LEFT JOIN "dbo".nn_version_label AS l ON l.version = p.version AND id = i
      WHERE p.version = @version
    ) AS initial_rows
    JOIN "dbo".nn_series AS j ON j.n < width
    CROSS APPLY "dbo".nn_draw(@option_seed, CONCAT(tensor, ':', i, ':', j.n, ':radius')) AS radius
    CROSS APPLY "dbo".nn_draw(@option_seed, CONCAT(tensor, ':', i, ':', j.n, ':angle')) AS angle;
  END;
  SELECT @version_model = model FROM "dbo".nn_version WHERE version = @version;
  IF EXISTS (-- The versions of a model that its name does not point to, other than this one.
  SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
  EXCEPT SELECT version FROM "dbo".nn_name
  EXCEPT SELECT previous FROM "dbo".nn_name)
  BEGIN
    SELECT @version_model = model FROM "dbo".nn_version WHERE version = @version;
    DELETE FROM "dbo".nn_version_option WHERE version IN (
      -- The versions of a model that its name does not point to, other than this one.
      SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
      EXCEPT SELECT version FROM "dbo".nn_name
      EXCEPT SELECT previous FROM "dbo".nn_name
    );
    DELETE FROM "dbo".nn_version_layer WHERE version IN (
      -- The versions of a model that its name does not point to, other than this one.
      SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
      EXCEPT SELECT version FROM "dbo".nn_name
      EXCEPT SELECT previous FROM "dbo".nn_name
    );
    DELETE FROM "dbo".nn_version_label WHERE version IN (
      -- The versions of a model that its name does not point to, other than this one.
      SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
      EXCEPT SELECT version FROM "dbo".nn_name
      EXCEPT SELECT previous FROM "dbo".nn_name
    );
    DELETE FROM "dbo".nn_version_shape WHERE version IN (
      -- The versions of a model that its name does not point to, other than this one.
      SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
      EXCEPT SELECT version FROM "dbo".nn_name
      EXCEPT SELECT previous FROM "dbo".nn_name
    );
    DELETE FROM "dbo".nn_version_user WHERE version IN (
      -- The versions of a model that its name does not point to, other than this one.
      SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
      EXCEPT SELECT version FROM "dbo".nn_name
      EXCEPT SELECT previous FROM "dbo".nn_name
    );
    DELETE FROM "dbo".nn_version_access WHERE version IN (
      -- The versions of a model that its name does not point to, other than this one.
      SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
      EXCEPT SELECT version FROM "dbo".nn_name
      EXCEPT SELECT previous FROM "dbo".nn_name
    );
    DELETE FROM "dbo".nn_version_feature WHERE version IN (
      -- The versions of a model that its name does not point to, other than this one.
      SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
      EXCEPT SELECT version FROM "dbo".nn_name
      EXCEPT SELECT previous FROM "dbo".nn_name
    );
    DELETE FROM "dbo".nn_version_input WHERE version IN (
      -- The versions of a model that its name does not point to, other than this one.
      SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
      EXCEPT SELECT version FROM "dbo".nn_name
      EXCEPT SELECT previous FROM "dbo".nn_name
    );
    DELETE FROM "dbo".nn_version_histogram WHERE version IN (
      -- The versions of a model that its name does not point to, other than this one.
      SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
      EXCEPT SELECT version FROM "dbo".nn_name
      EXCEPT SELECT previous FROM "dbo".nn_name
    );
    DELETE FROM "dbo".nn_version_score WHERE version IN (
      -- The versions of a model that its name does not point to, other than this one.
      SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
      EXCEPT SELECT version FROM "dbo".nn_name
      EXCEPT SELECT previous FROM "dbo".nn_name
    );
    DELETE FROM "dbo".nn_version_tensor WHERE version IN (
      -- The versions of a model that its name does not point to, other than this one.
      SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
      EXCEPT SELECT version FROM "dbo".nn_name
      EXCEPT SELECT previous FROM "dbo".nn_name
    );
    DELETE FROM "dbo".nn_version_epoch WHERE version IN (
      -- The versions of a model that its name does not point to, other than this one.
      SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
      EXCEPT SELECT version FROM "dbo".nn_name
      EXCEPT SELECT previous FROM "dbo".nn_name
    );
    DELETE FROM "dbo".nn_checkpoint WHERE version IN (
      -- The versions of a model that its name does not point to, other than this one.
      SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
      EXCEPT SELECT version FROM "dbo".nn_name
      EXCEPT SELECT previous FROM "dbo".nn_name
    );
    DELETE FROM "dbo".nn_version_loss WHERE version IN (
      -- The versions of a model that its name does not point to, other than this one.
      SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
      EXCEPT SELECT version FROM "dbo".nn_name
      EXCEPT SELECT previous FROM "dbo".nn_name
    );
    DELETE FROM "dbo".nn_held_out WHERE version IN (
      -- The versions of a model that its name does not point to, other than this one.
      SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
      EXCEPT SELECT version FROM "dbo".nn_name
      EXCEPT SELECT previous FROM "dbo".nn_name
    );
    DELETE FROM "dbo".nn_version WHERE version IN (
      -- The versions of a model that its name does not point to, other than this one.
      SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
      EXCEPT SELECT version FROM "dbo".nn_name
      EXCEPT SELECT previous FROM "dbo".nn_name
    );
  END;
END;
GO

CREATE PROCEDURE "dbo".nn_phase_labels @version INT, @title NVARCHAR(600) AS
BEGIN
  DECLARE
    @message NVARCHAR(2000),
    @option_batch INTEGER,
    @option_create BIT,
    @option_inputs INTEGER,
    @option_interval FLOAT,
    @option_lr FLOAT,
    @option_no_shuffle BIT,
    @option_only_if_better BIT,
    @option_positive NVARCHAR(MAX),
    @option_seed BIGINT,
    @option_split_by NVARCHAR(MAX),
    @option_task NVARCHAR(MAX),
    @option_test NVARCHAR(MAX),
    @option_threshold NVARCHAR(MAX),
    @option_validation FLOAT,
    @version_encoding NVARCHAR(MAX),
    @version_examples BIGINT,
    @version_held_out BIGINT,
    @version_input_column NVARCHAR(MAX),
    @version_input_scale FLOAT,
    @version_loss NVARCHAR(MAX),
    @version_model NVARCHAR(MAX),
    @version_novelty FLOAT,
    @version_parent INTEGER,
    @version_positive NVARCHAR(MAX),
    @version_steps BIGINT,
    @version_target_center FLOAT,
    @version_target_column NVARCHAR(MAX),
    @version_target_scale FLOAT,
    @version_target_type NVARCHAR(MAX),
    @version_task NVARCHAR(MAX),
    @version_tokenizer NVARCHAR(MAX),
    @version_weights_from NVARCHAR(MAX);
  SELECT @version_target_type = target_type, @version_task = task FROM "dbo".nn_version WHERE version = @version;
  IF @version_task <> 'language' AND @version_target_type IS NULL
  BEGIN
    SELECT @version_task = task FROM "dbo".nn_version WHERE version = @version;
    IF NOT @version_task = 'anomaly'
    BEGIN
      SELECT * INTO #target_profile_kept FROM (
        -- The target's values. Text may hold numbers too, with a stray word or a mark for a missing value among them.
        SELECT count(*) AS classes, count(target_number) AS numbers,
               count(CASE WHEN target_number <> floor(target_number) OR abs(target_number) > 9e18 THEN 1 END) AS fractions,
               count(DISTINCT written) AS written_values, sum(CASE WHEN written IS NOT NULL THEN n ELSE 0 END) AS written_rows,
               count(CASE WHEN written <> floor(written) OR written IS NULL THEN 1 END) AS unlike_codes,
               sum(CASE WHEN written IS NULL AND "dbo".nn_is_mark(t) = CAST(0 AS BIT) THEN n ELSE 0 END) AS strays,
               count("dbo".nn_truth(t)) AS truths, count(CASE WHEN LEN(t) = 1 THEN 1 END) AS letters
        FROM (
          SELECT *, "dbo".nn_read_number(t, 'point') AS written FROM (
            SELECT target_number, min(t) AS t, count(*) AS n
            FROM (SELECT target_number, CASE WHEN target_number IS NULL THEN target_text END AS t FROM #source AS source) AS targets
            WHERE target_number IS NOT NULL OR t IS NOT NULL
            GROUP BY target_number, t COLLATE Latin1_General_BIN2 + NCHAR(1)
          ) AS counted
        ) AS distinct_targets
      ) AS given;
      SELECT @option_task = CAST("dbo".nn_option_value(@version, N'task') AS NVARCHAR(MAX)), @version_parent = parent, @version_target_column = target_column, @version_task = task FROM "dbo".nn_version WHERE version = @version;
      -- Numbers are classes if they are two, or whole and few. Those written as text must be many, and unlike codes.
      -- Yes and no in several spellings are two classes.
      UPDATE "dbo".nn_version SET
        task = chosen,
        target_type = CASE WHEN chosen = 'regress' OR fractions > 0 THEN 'float8' WHEN column_type = 'number' THEN 'bigint'
                           WHEN column_type = 'boolean' OR mixed_truths = 1 THEN 'boolean' ELSE 'varchar' END
      FROM (
        SELECT fractions, type AS column_type, CASE WHEN truths = classes AND classes > 2 AND letters < classes THEN 1 END AS mixed_truths,
               coalesce(@option_task, CASE
          WHEN @version_parent IS NOT NULL THEN @version_task
          WHEN (SELECT min(CASE WHEN lower(value) = lower(concat(@version_target_column, '=number')) THEN 'number'
                           WHEN lower(value) = lower(concat(@version_target_column, '=category')) THEN 'category' END)
           FROM "dbo".nn_version_option WHERE version = @version AND name = 'kind') IS NOT NULL
            THEN CASE (SELECT min(CASE WHEN lower(value) = lower(concat(@version_target_column, '=number')) THEN 'number'
                             WHEN lower(value) = lower(concat(@version_target_column, '=category')) THEN 'category' END)
             FROM "dbo".nn_version_option WHERE version = @version AND name = 'kind') WHEN 'number' THEN 'regress' ELSE 'classify' END
          WHEN numbers > 2 AND (fractions > 0 OR numbers > 20) THEN 'regress'
          WHEN (strays <= 1 OR 19 * strays <= written_rows OR (strays < written_rows AND 21 * (classes - written_values) < classes)) AND written_values > 2
               AND (2 * written_values > written_rows OR (written_values > 20 AND unlike_codes > 0)) THEN 'regress'
          ELSE 'classify' END) AS chosen
        FROM #target_profile_kept AS profile, #columns AS c WHERE name COLLATE Latin1_General_BIN2 + NCHAR(1) = @version_target_column COLLATE Latin1_General_BIN2 + NCHAR(1)
      ) AS choice
      WHERE version = @version;
      SELECT @option_positive = CAST("dbo".nn_option_value(@version, N'positive') AS NVARCHAR(MAX)), @version_target_column = target_column, @version_task = task FROM "dbo".nn_version WHERE version = @version;
      SET @message = (SELECT min(message) FROM (
        SELECT CASE WHEN @version_task = 'regress' AND @option_positive IS NOT NULL
          THEN concat('--positive names a class, and ', concat('column "', @version_target_column, '" of ', @title), ' is a quantity. Use --task classify.')
        END AS message
      ) AS messages);
      EXEC "dbo".nn_say @message, 1;
    END;
  END;
  SELECT @version_encoding = encoding FROM "dbo".nn_version WHERE version = @version;
  IF @version_encoding = 'vector'
  BEGIN
    SELECT @version_input_column = input_column FROM "dbo".nn_version WHERE version = @version;
    DELETE FROM "dbo".nn_version_feature WHERE version = @version AND first = 0;
    INSERT INTO "dbo".nn_version_feature (version, feature, column_name, kind, reason, first, width)
    SELECT @version, 1, @version_input_column, 'vector', 'divided by its largest absolute value', 1, 0
    WHERE NOT EXISTS (SELECT 1 FROM "dbo".nn_version_feature WHERE version = @version);
    UPDATE "dbo".nn_version_feature SET column_name = @version_input_column WHERE version = @version;
  END;
  SELECT @version_task = task FROM "dbo".nn_version WHERE version = @version;
  IF NOT @version_task = 'language'
  BEGIN
    SELECT @version_parent = parent FROM "dbo".nn_version WHERE version = @version;
    IF @version_parent IS NULL AND EXISTS (SELECT 1 FROM "dbo".nn_version_feature WHERE version = @version AND kind = 'vector')
    BEGIN
      SET @message = (SELECT min(message) FROM (
        SELECT concat(asker, ' calls for ', "dbo".nn_formatted(amount, 0), ' ', things, ', and the limit is ', "dbo".nn_formatted(most, 0), '.') AS message
        FROM (
          SELECT 'width' AS limited, first_width AS amount, concat('column "', column_name, '" of ', @title) AS asker
          FROM (
            -- A few rows show whether a vector is too wide, before all are read.
            SELECT feature, max("dbo".nn_width(content)) AS first_width FROM (SELECT TOP (1) 1 AS feature, c1 AS content FROM #source) AS vectors GROUP BY feature
          ) AS widths JOIN "dbo".nn_version_feature AS f ON f.version = @version AND f.feature = widths.feature
        ) AS amounts
        JOIN "dbo".nn_limit ON name = limited COLLATE Latin1_General_BIN2
        WHERE amount > most
      ) AS messages);
      EXEC "dbo".nn_say @message, 1;
    END;
    SELECT @option_seed = CAST("dbo".nn_option_value(@version, N'seed') AS BIGINT), @version_examples = examples, @version_target_type = target_type, @version_task = task, @version_weights_from = weights_from FROM "dbo".nn_version WHERE version = @version;
    SELECT * INTO #usable_rows_kept FROM (
      -- A copy, so that the source is read once. The lowest draws are held out.
      SELECT *, "dbo".nn_random(@option_seed, concat('split:', [key])) AS draw FROM (
        -- The rows that have a label. A class is its `answer`, and `quantity` puts classes that are numbers in order.
        -- A class that the version has is known in any spelling that no other class shares.
        SELECT * FROM (
          SELECT [key], ordinal, recency, fingerprint, c1,
                 CASE WHEN @version_task = 'classify' AND target_text COLLATE Latin1_General_BIN2 + NCHAR(1) <> '' COLLATE Latin1_General_BIN2 + NCHAR(1) AND (target_number IS NULL OR lower(target_text) <> 'nan')
                      THEN coalesce(alike_label, truth_label, CASE WHEN @version_target_type = 'boolean' THEN CASE truth WHEN 1 THEN 'true' WHEN 0 THEN 'false' END END, target_text)
                 END AS answer,
                 CASE WHEN @version_task = 'classify' THEN target_number WHEN @version_task = 'anomaly' THEN 0 WHEN abs(target_value) < 1e150 THEN target_value END AS quantity
          FROM (
            SELECT *, CASE WHEN @version_task = 'regress' THEN coalesce(target_number, "dbo".nn_read_number(target_text, 'point')) END AS target_value,
                   CASE WHEN @version_task = 'classify' AND (@version_examples > 0 OR @version_weights_from = 'onnx') THEN "dbo".nn_fold(target_text) END AS folded_text,
                   CASE WHEN @version_task = 'classify' AND ((@version_examples > 0 OR @version_weights_from = 'onnx') OR @version_target_type = 'boolean') THEN "dbo".nn_truth(target_text) END AS truth
            FROM #source AS source
          ) AS source
          LEFT JOIN (
            SELECT min(folded) AS folded_label, min(label) AS alike_label
            FROM (SELECT label, "dbo".nn_fold(label) AS folded FROM "dbo".nn_version_label WHERE version = @version) AS labels
            GROUP BY folded COLLATE Latin1_General_BIN2 + NCHAR(1) HAVING count(*) = 1
          ) AS alike ON folded_label COLLATE Latin1_General_BIN2 + NCHAR(1) = folded_text COLLATE Latin1_General_BIN2 + NCHAR(1)
          LEFT JOIN (
            SELECT label AS truth_label, "dbo".nn_truth(label) AS label_truth FROM "dbo".nn_version_label
            WHERE version = @version AND (freq > 0 OR @version_weights_from = 'onnx') AND version IN (
              SELECT version FROM "dbo".nn_version_label WHERE version = @version AND (freq > 0 OR @version_weights_from = 'onnx')
              GROUP BY version HAVING count(*) = 2 AND sum(coalesce("dbo".nn_truth(label), 2)) = 1)
          ) AS yes_and_no ON label_truth = truth
        ) AS labelled
        WHERE answer IS NOT NULL OR (@version_task <> 'classify' AND quantity IS NOT NULL)
      ) AS usable
    ) AS given;
    SELECT @version_task = task FROM "dbo".nn_version WHERE version = @version;
    SELECT * INTO #row_counts_kept FROM (
      SELECT usable, total - usable AS skipped, need,
             CASE WHEN total = 0 THEN concat(@title, ' is empty.') WHEN usable = 0 THEN concat(@title, ' has no row with ', need, '.') END AS message
      FROM (SELECT count(*) AS usable, CASE WHEN @version_task = 'language' THEN 'any text' ELSE 'a label' END AS need FROM #usable_rows_kept AS usable_rows) AS kept,
           (SELECT count(*) AS total FROM #source AS source) AS given
    ) AS given;
    SELECT @option_interval = CAST("dbo".nn_option_value(@version, N'interval') AS FLOAT), @option_only_if_better = CASE "dbo".nn_option_value(@version, N'only_if_better') WHEN 'true' THEN 1 ELSE 0 END, @option_split_by = CAST("dbo".nn_option_value(@version, N'split_by') AS NVARCHAR(MAX)), @option_validation = CAST("dbo".nn_option_value(@version, N'validation') AS FLOAT), @version_novelty = novelty, @version_task = task, @version_tokenizer = tokenizer FROM "dbo".nn_version WHERE version = @version;
    -- A tenth, unless fewer rows are enough to judge by. It takes more to find where the tails of the errors or the scores begin.
    UPDATE "dbo".nn_version SET held_out = (
      SELECT coalesce(floor(usable * @option_validation + 0.5),
        CASE WHEN -- Every new shape will be marked, so no threshold needs shapes to be held out.
        (@version_tokenizer = 'sql' AND @version_novelty <= 0.01e0 AND @option_validation IS NULL AND @option_split_by IS NULL AND @option_only_if_better = CAST(0 AS BIT)
         AND NOT EXISTS (SELECT 1 FROM "dbo".nn_version_user WHERE version = @version AND novelty > 0.01e0)) THEN 0
             WHEN @option_interval IS NULL AND @version_task <> 'anomaly' THEN "dbo".nn_clamp(floor(usable / 10e0), 0, 2000) ELSE "dbo".nn_clamp(floor(usable / 5e0), 0, 4000) END) FROM #row_counts_kept AS counts)
    WHERE version = @version;
    SELECT @option_only_if_better = CASE "dbo".nn_option_value(@version, N'only_if_better') WHEN 'true' THEN 1 ELSE 0 END, @option_test = CAST("dbo".nn_option_value(@version, N'test') AS NVARCHAR(MAX)), @version_encoding = encoding, @version_held_out = held_out, @version_model = model, @version_parent = parent, @version_task = task FROM "dbo".nn_version WHERE version = @version;
    SET @message = (SELECT min(message) FROM (
      SELECT CASE
        WHEN message IS NOT NULL THEN message
        WHEN @version_held_out = usable THEN concat('--validation leaves no row of ', @title, ' to train on.')
        WHEN @version_encoding = 'table' AND @version_parent IS NULL AND usable < 20
          THEN concat(@title, ' has ', usable, CASE WHEN @version_task = 'anomaly' THEN ' rows' ELSE ' rows with a label' END, ', and learning from a table takes at least 20.')
        WHEN @option_only_if_better = CAST(1 AS BIT) AND (SELECT version FROM "dbo".nn_name WHERE model = @version_model) IS NOT NULL AND @version_held_out = 0 AND @option_test IS NULL
          THEN '--only-if-better needs held-out rows. Give --validation or --test.'
      END AS message
      FROM #row_counts_kept AS counts
    ) AS messages);
    EXEC "dbo".nn_say @message, 1;
    SET @message = (SELECT min(message) FROM (
      SELECT concat('Skipped ', skipped, ' rows without ', need, '.') AS message FROM #row_counts_kept AS counts WHERE skipped > 0
    ) AS messages);
    EXEC "dbo".nn_say @message, 0;
    SELECT * INTO #copies_kept FROM (
      -- Copies of a row share one draw, which is again uniform. Very many equal rows are no copies, but a common case.
      SELECT fingerprint AS copied, 1 - power(1 - min(draw), count(*)) AS shared_draw, count(*) - 1 AS surplus
      FROM #usable_rows_kept AS r WHERE 1 = 1
      GROUP BY fingerprint
      HAVING count(*) > 1 AND count(*) <= (SELECT "dbo".nn_clamp(usable / 10e0, 0, 20 + usable / 100e0) FROM #row_counts_kept AS counts)
    ) AS given;
    SELECT @option_split_by = CAST("dbo".nn_option_value(@version, N'split_by') AS NVARCHAR(MAX)), @version_held_out = held_out FROM "dbo".nn_version WHERE version = @version;
    -- The last draw that is held out or, with --split-by, the earliest moment. Draws are first counted in
    -- buckets, so that no one machine has to sort them all.
    WITH buckets AS (
      SELECT bucket, sum(count(*)) OVER (ORDER BY bucket) - count(*) AS earlier, count(*) AS n
      FROM (SELECT floor(4096 * split_draw) AS bucket FROM (
        SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM #usable_rows_kept AS r LEFT JOIN #copies_kept AS copies ON copied = fingerprint
      ) AS r WHERE @option_split_by IS NULL) AS drawn GROUP BY bucket
    ),
    draws AS (
      SELECT split_draw, earlier + row_number() OVER (ORDER BY split_draw) AS place
      FROM (
        SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM #usable_rows_kept AS r LEFT JOIN #copies_kept AS copies ON copied = fingerprint
      ) AS r JOIN buckets ON bucket = floor(4096 * split_draw)
      WHERE @version_held_out > earlier AND @version_held_out <= earlier + n
    ),
    -- Rows of the same moment stay together, and the earliest always train.
    moments AS (
      SELECT recency, sum(count(*)) OVER (ORDER BY recency DESC) - count(*) AS later, row_number() OVER (ORDER BY recency) AS place
      FROM #usable_rows_kept AS r WHERE @option_split_by IS NOT NULL AND recency IS NOT NULL GROUP BY recency
    )
    SELECT last_draw, first_moment INTO #cutoff_kept
    FROM (SELECT min(split_draw) AS last_draw FROM draws WHERE place = @version_held_out) AS by_draw
    LEFT JOIN (SELECT recency AS first_moment, row_number() OVER (ORDER BY place) AS turn FROM moments WHERE later < @version_held_out AND place > 1) AS by_moment ON turn = 1;
    SELECT * INTO #untrained_kept FROM (
      -- The classes that would be held out altogether.
      SELECT min(answer) AS untrained_class FROM (
        SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM #usable_rows_kept AS r LEFT JOIN #copies_kept AS copies ON copied = fingerprint
      ) AS r CROSS JOIN #cutoff_kept AS cutoff WHERE answer IS NOT NULL
      GROUP BY answer COLLATE Latin1_General_BIN2 + NCHAR(1) HAVING min(CASE WHEN (split_draw <= last_draw OR recency >= first_moment) THEN 1 ELSE 0 END) = 1
    ) AS given;
    SELECT @version_task = task FROM "dbo".nn_version WHERE version = @version;
    IF NOT @version_task = 'anomaly'
    BEGIN
      SELECT @version_task = task FROM "dbo".nn_version WHERE version = @version;
      WITH rough AS (
        SELECT min(answer) AS label, count(*) AS freq, min(quantity) AS lowest, max(quantity) AS highest,
               avg(CASE WHEN @version_task = 'regress' THEN quantity END) AS rough_mean, STDEVP(CASE WHEN @version_task = 'regress' THEN quantity END) AS rough_deviation
        FROM (
          -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
          -- are rife they share a fold. A few are let be, since new rows will have theirs too.
          SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1e9 * fold_draw) AS BIGINT) % 9 ELSE 0 END AS fold
          FROM (
            SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
                   CASE WHEN 4 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
            FROM (
              SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM #usable_rows_kept AS r LEFT JOIN #copies_kept AS copies ON copied = fingerprint
            ) AS r CROSS JOIN #cutoff_kept AS cutoff
            CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM #row_counts_kept AS counts) AS usable FROM #copies_kept AS copies) AS totals
            LEFT JOIN #untrained_kept AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
          ) AS split_rows
        ) AS records WHERE split = 'train'
        GROUP BY answer COLLATE Latin1_General_BIN2 + NCHAR(1)
      )
      SELECT label, freq, lowest, highest, mean AS center, deviation AS spread INTO #label_counts_kept FROM (
        -- The last digits of a sum depend on the order in which workers happen to add, so they are dropped.
        SELECT *, floor(rough_mean / mean_unit + 0.5) * mean_unit AS mean, floor(rough_deviation / unit + 0.5) * unit AS deviation
        FROM (
          SELECT *, power(CAST(2 AS FLOAT), floor(1.4427 * LOG(rough_deviation + 1e-150)) - 32) AS unit,
                 power(CAST(2 AS FLOAT), floor(1.4427 * LOG(rough_deviation + abs(rough_mean) / 1e6 + 1e-150)) - 32) AS mean_unit
          FROM rough
        ) AS measured
      ) AS steadied;
      SELECT @version_encoding = encoding, @version_parent = parent, @version_steps = steps, @version_weights_from = weights_from FROM "dbo".nn_version WHERE version = @version;
      IF (@version_parent IS NULL OR (@version_encoding = 'vector' AND @version_steps = 0 AND coalesce(@version_weights_from, '') <> 'onnx'))
      BEGIN
        SELECT @option_positive = CAST("dbo".nn_option_value(@version, N'positive') AS NVARCHAR(MAX)), @version_parent = parent, @version_target_center = target_center, @version_target_scale = target_scale, @version_task = task, @version_weights_from = weights_from FROM "dbo".nn_version WHERE version = @version;
        -- The classes that nn_create_model numbered give way to as many others.
        DELETE FROM "dbo".nn_version_label
        WHERE version = @version AND (SELECT count(*) FROM #label_counts_kept AS seen) = (SELECT count(*) FROM "dbo".nn_version_label WHERE version = @version);
        INSERT INTO "dbo".nn_version_label (version, id, label, freq)
        SELECT @version, row_number() OVER (ORDER BY lowest, label COLLATE Latin1_General_BIN2 + NCHAR(1)) - 1, label, freq FROM #label_counts_kept AS seen
        WHERE @version_task = 'classify' AND NOT EXISTS (SELECT 1 FROM "dbo".nn_version_label WHERE version = @version);

        -- Of two classes, the positive one is that which reads as yes, or else the rarer.
        UPDATE "dbo".nn_version SET
          target_mean = (SELECT min(center) FROM #label_counts_kept AS seen),
          -- A quantity that is never negative is measured from a floor, which no prediction goes below.
          target_center = (SELECT min(CASE WHEN @version_weights_from IS NOT NULL THEN @version_target_center WHEN lowest < 0 OR @version_parent IS NOT NULL THEN center WHEN center - 8 * spread BETWEEN 0 AND lowest THEN center - 8 * spread
                                           WHEN center IS NOT NULL THEN 0 END) FROM #label_counts_kept AS seen),
          target_scale = (SELECT min(CASE WHEN @version_weights_from IS NULL THEN spread ELSE @version_target_scale END) FROM #label_counts_kept AS seen),
          positive = coalesce(@option_positive, positive, (
            SELECT label FROM "dbo".nn_version_label WHERE version = @version AND (SELECT count(*) FROM "dbo".nn_version_label WHERE version = @version) = 2
            ORDER BY CASE WHEN "dbo".nn_truth(label) = 1 THEN 0 ELSE 1 END, freq, id DESC
            OFFSET 0 ROWS FETCH NEXT 1 ROWS ONLY))
        WHERE version = @version;
      END;
      SELECT @version_steps = steps, @version_weights_from = weights_from FROM "dbo".nn_version WHERE version = @version;
      IF (coalesce(@version_weights_from, '') = 'onnx' AND @version_steps = 0)
      BEGIN
        -- What an imported model first learns of its target, against which it is judged.
        UPDATE "dbo".nn_version_label SET freq = coalesce((SELECT seen.freq FROM #label_counts_kept AS seen WHERE seen.label COLLATE Latin1_General_BIN2 + NCHAR(1) = nn_version_label.label COLLATE Latin1_General_BIN2 + NCHAR(1)), 0)
        WHERE version = @version;
        UPDATE "dbo".nn_version SET target_mean = (SELECT min(center) FROM #label_counts_kept AS seen) WHERE version = @version;
      END;
      SELECT @version_model = model, @version_positive = positive, @version_steps = steps, @version_target_column = target_column, @version_task = task, @version_weights_from = weights_from FROM "dbo".nn_version WHERE version = @version;
      SET @message = (SELECT min(message) FROM (
        SELECT CASE
          WHEN @version_steps = 0 AND unseen IS NOT NULL
            THEN concat('model "', @version_model, '" has ', (SELECT count(*) FROM "dbo".nn_version_label WHERE version = @version), ' classes, and "', unseen, '" is not one of them.')
          WHEN known = 0 THEN concat('model "', @version_model, '" knows none of the labels in ', @title, '. They are such as "', left(unseen, 40), '", and its own such as "',
                 (SELECT left(min(label), 40) FROM "dbo".nn_version_label WHERE version = @version), '".')
          WHEN known = 1 AND (@version_task = 'classify' OR lowest = highest) AND coalesce(@version_weights_from, '') <> 'hand'
            THEN concat(concat('column "', @version_target_column, '" of ', @title), ' has only one value in the training rows, so there is nothing to learn.')
          WHEN @version_positive IS NOT NULL AND NOT EXISTS (SELECT 1 FROM "dbo".nn_version_label WHERE version = @version AND label COLLATE Latin1_General_BIN2 + NCHAR(1) = @version_positive COLLATE Latin1_General_BIN2 + NCHAR(1))
            THEN concat('--positive ', @version_positive, ' is not a value of ', concat('column "', @version_target_column, '" of ', @title), '.')
        END AS message
        FROM (SELECT min(label) AS unseen FROM #label_counts_kept AS seen WHERE @version_task = 'classify' AND label COLLATE Latin1_General_BIN2 + NCHAR(1) NOT IN (SELECT label COLLATE Latin1_General_BIN2 + NCHAR(1) FROM "dbo".nn_version_label WHERE version = @version)) AS others,
             (SELECT count(*) AS known, min(lowest) AS lowest, max(highest) AS highest FROM #label_counts_kept AS seen
              WHERE @version_task = 'regress' OR NOT label COLLATE Latin1_General_BIN2 + NCHAR(1) NOT IN (SELECT label COLLATE Latin1_General_BIN2 + NCHAR(1) FROM "dbo".nn_version_label WHERE version = @version)) AS usable
      ) AS messages);
      EXEC "dbo".nn_say @message, 1;
      SELECT @version_task = task FROM "dbo".nn_version WHERE version = @version;
      SET @message = (SELECT min(message) FROM (
        SELECT concat('Skipped ', sum(freq), ' rows with a label that the model does not have, such as "', min(label), '".') AS message
        FROM #label_counts_kept AS seen WHERE @version_task = 'classify' AND label COLLATE Latin1_General_BIN2 + NCHAR(1) NOT IN (SELECT label COLLATE Latin1_General_BIN2 + NCHAR(1) FROM "dbo".nn_version_label WHERE version = @version)
        HAVING count(*) > 0
      ) AS messages);
      EXEC "dbo".nn_say @message, 0;
    END;
    SELECT @option_interval = CAST("dbo".nn_option_value(@version, N'interval') AS FLOAT), @option_only_if_better = CASE "dbo".nn_option_value(@version, N'only_if_better') WHEN 'true' THEN 1 ELSE 0 END, @option_test = CAST("dbo".nn_option_value(@version, N'test') AS NVARCHAR(MAX)), @option_threshold = CAST("dbo".nn_option_value(@version, N'threshold') AS NVARCHAR(MAX)), @version_held_out = held_out, @version_loss = loss, @version_model = model, @version_parent = parent, @version_task = task FROM "dbo".nn_version WHERE version = @version;
    SET @message = (SELECT min(message) FROM (
      -- A resumed run's options are checked here too, once its task and its classes are known.
      SELECT CASE
        WHEN @version_task = 'anomaly' AND (@option_test IS NOT NULL OR @option_only_if_better = CAST(1 AS BIT))
          THEN '--test and --only-if-better need a target, and a model of anomalies has none.'
        WHEN @option_threshold IS NOT NULL AND (@version_task <> 'classify' OR classes <> 2)
          THEN concat('--threshold is for a target of two classes', CASE @version_task WHEN 'classify' THEN concat(', and this one has ', classes) END, '.')
        WHEN @option_interval IS NOT NULL AND @version_task <> 'regress' THEN '--interval is for a target that is a quantity. If this one is, give --task regress.'
        WHEN @option_interval IS NOT NULL AND @version_parent IS NOT NULL AND @version_loss NOT LIKE '%interval'
          THEN concat('--resume cannot give model "', @version_model, '" an --interval. Start again with --replace.')
        WHEN @version_held_out < floor(0.5 + 2 / (1 - @option_interval))
          THEN concat('--interval ', @option_interval, ' needs ', CAST(floor(0.5 + 2 / (1 - @option_interval)) AS INTEGER), ' validation rows, and there are ', @version_held_out,
                      '. Give more rows, or a larger --validation.')
        WHEN @version_held_out = 0 AND (@version_task = 'anomaly' OR @option_threshold = 'f1')
          THEN concat(CASE @version_task WHEN 'anomaly' THEN '--task anomaly' ELSE '--threshold f1' END, ' needs validation rows. Give a --validation above 0.')
      END AS message
      FROM (SELECT count(*) AS classes FROM "dbo".nn_version_label WHERE version = @version) AS labels
    ) AS messages);
    EXEC "dbo".nn_say @message, 1;
    SELECT @version_encoding = encoding, @version_parent = parent, @version_steps = steps, @version_weights_from = weights_from FROM "dbo".nn_version WHERE version = @version;
    IF (@version_parent IS NULL OR (@version_encoding = 'vector' AND @version_steps = 0 AND coalesce(@version_weights_from, '') <> 'onnx')) AND EXISTS (SELECT 1 FROM "dbo".nn_version_feature WHERE version = @version AND kind = 'vector')
    BEGIN
      SELECT * INTO #vector_bounds_kept FROM (
        -- It is quicker to see that a vector lies within a bound than to find its largest element.
        SELECT feature, max(magnitude) AS bound
        FROM (SELECT feature, "dbo".nn_magnitude(content, 0) AS magnitude FROM (SELECT TOP (100) * FROM (SELECT 1 AS feature, split, c1 AS content FROM (
          -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
          -- are rife they share a fold. A few are let be, since new rows will have theirs too.
          SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1e9 * fold_draw) AS BIGINT) % 9 ELSE 0 END AS fold
          FROM (
            SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
                   CASE WHEN 4 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
            FROM (
              SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM #usable_rows_kept AS r LEFT JOIN #copies_kept AS copies ON copied = fingerprint
            ) AS r CROSS JOIN #cutoff_kept AS cutoff
            CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM #row_counts_kept AS counts) AS usable FROM #copies_kept AS copies) AS totals
            LEFT JOIN #untrained_kept AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
          ) AS split_rows
        ) AS records) AS v WHERE split = 'train') AS sample) AS magnitudes
        WHERE magnitude <= 1e300 GROUP BY feature
      ) AS given;
      SELECT @version_input_scale = input_scale, @version_weights_from = weights_from FROM "dbo".nn_version WHERE version = @version;
      SELECT * INTO #vector_profile_kept FROM (
        -- Each vector column's widths, its faults, and the largest absolute value that training sees.
        SELECT feature, count(*) - count(width) AS missing, min(width) AS shortest, max(width) AS longest,
               count(CASE WHEN width IS NOT NULL AND magnitude > 1e300 THEN 1 END) AS unsound,
               coalesce(CASE WHEN @version_weights_from IS NOT NULL THEN @version_input_scale END, nullif(max(CASE WHEN split = 'train' AND magnitude <= 1e300 THEN magnitude END), 0), 1) AS scale
        FROM (
          SELECT vectors.feature, split, "dbo".nn_width(content) AS width,
                 "dbo".nn_magnitude(content, CASE WHEN split = 'train' THEN coalesce(bound, 0) ELSE 1e300 END) AS magnitude
          FROM (SELECT 1 AS feature, split, c1 AS content FROM (
            -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
            -- are rife they share a fold. A few are let be, since new rows will have theirs too.
            SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1e9 * fold_draw) AS BIGINT) % 9 ELSE 0 END AS fold
            FROM (
              SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
                     CASE WHEN 4 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
              FROM (
                SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM #usable_rows_kept AS r LEFT JOIN #copies_kept AS copies ON copied = fingerprint
              ) AS r CROSS JOIN #cutoff_kept AS cutoff
              CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM #row_counts_kept AS counts) AS usable FROM #copies_kept AS copies) AS totals
              LEFT JOIN #untrained_kept AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
            ) AS split_rows
          ) AS records) AS vectors LEFT JOIN #vector_bounds_kept AS sampled ON sampled.feature = vectors.feature 
        ) AS measured
        GROUP BY feature
      ) AS given;
      SELECT @option_inputs = CAST("dbo".nn_option_value(@version, N'inputs') AS INTEGER), @version_encoding = encoding FROM "dbo".nn_version WHERE version = @version;
      SET @message = (SELECT min(message) FROM (
        SELECT concat('column "', column_name, '" of ', @title, fault) AS message FROM (
          SELECT column_name, CASE
            WHEN missing > 0 AND @version_encoding = 'vector' THEN concat(' is NULL in ', missing, ' of its rows')
            WHEN shortest <> longest THEN concat(' holds vectors of unequal length, from ', shortest, ' to ', longest)
            WHEN longest = 0 THEN ' holds only empty vectors'
            WHEN longest <> @option_inputs THEN concat(' holds vectors of length ', longest, ', and the model takes ', @option_inputs)
            WHEN unsound > 0 THEN concat(' holds a NULL, NaN or infinite element in ', unsound, ' of its rows')
          END AS fault
          FROM #vector_profile_kept AS p JOIN "dbo".nn_version_feature AS f ON f.version = @version AND f.feature = p.feature
        ) AS faults
        WHERE fault IS NOT NULL
      ) AS messages);
      EXEC "dbo".nn_say @message, 1;
      DELETE FROM "dbo".nn_version_input WHERE version = @version;

      UPDATE "dbo".nn_version_feature SET
        width = coalesce(longest, 0),
        kind = CASE WHEN longest IS NULL THEN 'unused' ELSE kind END,
        reason = CASE WHEN longest IS NULL THEN 'always missing' ELSE reason END
      FROM (SELECT feature AS measured, longest FROM #vector_profile_kept AS p) AS widths
      WHERE version = @version AND feature = measured;
      UPDATE "dbo".nn_version SET input_scale = (SELECT min(scale) FROM #vector_profile_kept AS p) WHERE version = @version AND encoding = 'vector';
      SELECT @version_encoding = encoding FROM "dbo".nn_version WHERE version = @version;
      IF @version_encoding = 'vector'
      BEGIN
        -- A vector's elements over its scale, after any other inputs. They have room to grow a millionfold.
        INSERT INTO "dbo".nn_version_input (version, j, feature, raw, start, stop, low, high, blank, typical, role)
        SELECT version, (SELECT count(*) FROM "dbo".nn_version_input WHERE version = @version) + row_number() OVER (ORDER BY first, k) - 1, f.feature, first + k,
               -1048576 * scale, 1048576 * scale, -1048576, 1048576, 0, 0, 'element'
        FROM "dbo".nn_version_feature AS f JOIN #vector_profile_kept AS p ON p.feature = f.feature
        CROSS APPLY (SELECT n FROM "dbo".nn_range(0, width - 1)) AS elements (k)
        WHERE version = @version;
        SET @message = (SELECT min(message) FROM (
          SELECT concat(asker, ' calls for ', "dbo".nn_formatted(amount, 0), ' ', things, ', and the limit is ', "dbo".nn_formatted(most, 0), '.') AS message
          FROM (
            SELECT 'width' AS limited, count(*) AS amount, @title AS asker FROM "dbo".nn_version_input WHERE version = @version
          ) AS amounts
          JOIN "dbo".nn_limit ON name = limited COLLATE Latin1_General_BIN2
          WHERE amount > most
        ) AS messages);
        EXEC "dbo".nn_say @message, 1;
      END;
    END;
    SELECT @version_target_center = target_center, @version_target_scale = target_scale, @version_task = task FROM "dbo".nn_version WHERE version = @version;
    UPDATE "dbo".nn_version SET examples = (SELECT counted FROM (
      SELECT count(*) AS counted FROM (
        -- Each record with its target, which is NULL for a label that the version does not have.
        SELECT records.*, CAST(CASE WHEN @version_task <> 'classify' THEN (quantity - @version_target_center) / @version_target_scale ELSE known.id END AS REAL) AS target
        FROM (
          -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
          -- are rife they share a fold. A few are let be, since new rows will have theirs too.
          SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1e9 * fold_draw) AS BIGINT) % 9 ELSE 0 END AS fold
          FROM (
            SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
                   CASE WHEN 4 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
            FROM (
              SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM #usable_rows_kept AS r LEFT JOIN #copies_kept AS copies ON copied = fingerprint
            ) AS r CROSS JOIN #cutoff_kept AS cutoff
            CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM #row_counts_kept AS counts) AS usable FROM #copies_kept AS copies) AS totals
            LEFT JOIN #untrained_kept AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
          ) AS split_rows
        ) AS records
        LEFT JOIN "dbo".nn_version_label AS known ON known.version = @version AND known.label COLLATE Latin1_General_BIN2 + NCHAR(1) = records.answer COLLATE Latin1_General_BIN2 + NCHAR(1)
        WHERE split <> 'train' OR known.id IS NOT NULL OR @version_task <> 'classify'
      ) AS examples WHERE split = 'train'
    ) AS examples) WHERE version = @version;
    SELECT @version_encoding = encoding FROM "dbo".nn_version WHERE version = @version;
    IF @version_encoding = 'vector'
    BEGIN
      SELECT @option_lr = CAST("dbo".nn_option_value(@version, N'lr') AS FLOAT), @version_steps = steps, @version_weights_from = weights_from FROM "dbo".nn_version WHERE version = @version;
      IF (coalesce(@version_weights_from, '') = 'onnx' AND @version_steps = 0) AND @option_lr IS NULL
      BEGIN
        SELECT @version_examples = examples, @version_parent = parent, @version_target_scale = target_scale FROM "dbo".nn_version WHERE version = @version;
        INSERT INTO "dbo".nn_version_option (version, name, place, value)
        SELECT @version, name, 0, value FROM (
          -- So it would where a layer's weights are small, as the last one's are once a large target is in units of its spread.
          SELECT 'lr' AS name, CAST("dbo".nn_clamp(by_weights, 1e-12, by_inputs) AS NVARCHAR(MAX)) AS value
          FROM (
            -- Adam moves each weight by about its rate. Where inputs are large, a usual rate would undo all that the network has learnt.
            SELECT 0.001e0 / "dbo".nn_clamp(coalesce(avg("dbo".nn_magnitude(input, 0)), 0) / 8, 1, 1e30) AS by_inputs
            FROM (
              SELECT content AS input FROM (SELECT 1 AS feature, split, c1 AS content FROM (SELECT * FROM (
                -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
                -- are rife they share a fold. A few are let be, since new rows will have theirs too.
                SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1e9 * fold_draw) AS BIGINT) % 9 ELSE 0 END AS fold
                FROM (
                  SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
                         CASE WHEN 4 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
                  FROM (
                    SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM #usable_rows_kept AS r LEFT JOIN #copies_kept AS copies ON copied = fingerprint
                  ) AS r CROSS JOIN #cutoff_kept AS cutoff
                  CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM #row_counts_kept AS counts) AS usable FROM #copies_kept AS copies) AS totals
                  LEFT JOIN #untrained_kept AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
                ) AS split_rows
              ) AS records WHERE split = 'train' AND (4096 * draw - floor(4096 * draw)) * @version_examples < 1000) AS records) AS vectors
            ) AS examples
          ) AS rate, (
            SELECT 0.005e0 * min(largest / CASE WHEN layer = last_layer THEN coalesce(@version_target_scale / first_scale, 1) ELSE 1 END) AS by_weights
            FROM (
              SELECT layer, max(layer) OVER () AS last_layer, max("dbo".nn_magnitude(elements, 0)) AS largest
              FROM "dbo".nn_tensor_row AS tensors WHERE version = @version_parent AND parameter = 'weight' AND slot = 'value' GROUP BY layer
            ) AS layers, (SELECT target_scale AS first_scale FROM "dbo".nn_version WHERE version = @version_parent) AS imported
          ) AS weights
        ) AS defaults
        WHERE value IS NOT NULL AND name COLLATE Latin1_General_BIN2 NOT IN (SELECT name FROM "dbo".nn_version_option WHERE version = @version);
      END;
    END;
    DELETE FROM "dbo".nn_version_histogram WHERE version = @version;
    IF EXISTS (SELECT 1 FROM "dbo".nn_version_feature WHERE version = @version AND kind = 'vector')
    BEGIN
      SELECT @version_examples = examples FROM "dbo".nn_version WHERE version = @version;
      INSERT INTO "dbo".nn_version_histogram (version, feature, measure, bucket, n) SELECT @version, feature, measure, bucket, n FROM (
        -- The same for vectors, whose ranges are those of their largest element and of a weighted `sum` of all.
        SELECT feature, measure, CAST(bucket AS INTEGER) AS bucket, count(*) AS n
        FROM (
          SELECT feature, fault, magnitude, CASE WHEN fault IS NULL THEN CAST("dbo".nn_digest(content) AS FLOAT) / 1024 END AS total
          FROM (
            SELECT *, CASE WHEN content IS NULL THEN 'missing' WHEN "dbo".nn_width(content) <> width THEN 'unreadable' WHEN magnitude <= 1e300 THEN NULL ELSE 'unreadable' END AS fault
            FROM (
              SELECT vectors.feature, width, content, "dbo".nn_magnitude(content, 0) AS magnitude
              FROM (SELECT 1 AS feature, split, c1 AS content FROM (SELECT * FROM (
                -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
                -- are rife they share a fold. A few are let be, since new rows will have theirs too.
                SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1e9 * fold_draw) AS BIGINT) % 9 ELSE 0 END AS fold
                FROM (
                  SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
                         CASE WHEN 4 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
                  FROM (
                    SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM #usable_rows_kept AS r LEFT JOIN #copies_kept AS copies ON copied = fingerprint
                  ) AS r CROSS JOIN #cutoff_kept AS cutoff
                  CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM #row_counts_kept AS counts) AS usable FROM #copies_kept AS copies) AS totals
                  LEFT JOIN #untrained_kept AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
                ) AS split_rows
              ) AS records WHERE split = 'train' AND (4096 * draw - floor(4096 * draw)) * @version_examples < 1000) AS records) AS vectors JOIN "dbo".nn_version_feature AS f ON version = @version AND f.feature = vectors.feature 
            ) AS measured
          ) AS judged 
        ) AS summed
        CROSS APPLY (VALUES
          ('rows', 0), (fault, 0), ('range', CASE WHEN fault IS NULL THEN floor(8 * LOG(magnitude + 1e-30)) END), ('sum', floor(8 * sign(total) * LOG(1 + abs(total))))
        ) AS measures (measure, bucket)
        WHERE measure IS NOT NULL AND bucket IS NOT NULL
        GROUP BY feature, measure, bucket
      ) AS counts;
    END;
  END;
  EXEC "dbo".nn_phase_plan @version, @title;
  SELECT @option_batch = CAST("dbo".nn_option_value(@version, N'batch') AS INTEGER), @option_create = CASE "dbo".nn_option_value(@version, N'create') WHEN 'true' THEN 1 ELSE 0 END, @option_no_shuffle = CASE "dbo".nn_option_value(@version, N'no_shuffle') WHEN 'true' THEN 1 ELSE 0 END, @option_seed = CAST("dbo".nn_option_value(@version, N'seed') AS BIGINT), @version_input_column = input_column, @version_input_scale = input_scale, @version_target_center = target_center, @version_target_scale = target_scale, @version_task = task FROM "dbo".nn_version WHERE version = @version;
  IF @option_create = 0
    INSERT INTO #staged
    SELECT split, position / @option_batch, position % @option_batch, input, targets
    FROM (
      SELECT split, input, targets, ROW_NUMBER() OVER (PARTITION BY split ORDER BY ordinal, draw, pos) - 1 AS position
      FROM (
        -- Examples go into batches in the order of (ordinal, draw, pos). Where `packed` is given, a batch
        -- is that many rows, and the ordinal is its number.
        SELECT split, input, targets, CAST(CASE WHEN @option_no_shuffle = CAST(1 AS BIT) THEN ordinal END AS BIGINT) AS ordinal, pos,
               CASE WHEN @option_no_shuffle = CAST(0 AS BIT) THEN "dbo".nn_random(@option_seed, concat('deal:', [key], ':', pos)) END AS draw,
               CAST(NULL AS INTEGER) AS packed
        FROM (
          SELECT [key], ordinal, split, 1 AS pos, ('[' + "dbo".nn_numeral(target) + ']') AS targets,
                 "dbo".nn_checked_vector(c1, (SELECT width FROM "dbo".nn_version_feature WHERE version = @version), @version_input_scale, concat('column "', @version_input_column, '" of ', @title)) AS input
          FROM (
            -- Each record with its target, which is NULL for a label that the version does not have.
            SELECT records.*, CAST(CASE WHEN @version_task <> 'classify' THEN (quantity - @version_target_center) / @version_target_scale ELSE known.id END AS REAL) AS target
            FROM (
              -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
              -- are rife they share a fold. A few are let be, since new rows will have theirs too.
              SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1e9 * fold_draw) AS BIGINT) % 9 ELSE 0 END AS fold
              FROM (
                SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
                       CASE WHEN 4 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
                FROM (
                  SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM #usable_rows_kept AS r LEFT JOIN #copies_kept AS copies ON copied = fingerprint
                ) AS r CROSS JOIN #cutoff_kept AS cutoff
                CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM #row_counts_kept AS counts) AS usable FROM #copies_kept AS copies) AS totals
                LEFT JOIN #untrained_kept AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
              ) AS split_rows
            ) AS records
            LEFT JOIN "dbo".nn_version_label AS known ON known.version = @version AND known.label COLLATE Latin1_General_BIN2 + NCHAR(1) = records.answer COLLATE Latin1_General_BIN2 + NCHAR(1)
            WHERE split <> 'train' OR known.id IS NOT NULL OR @version_task <> 'classify'
          ) AS labelled
        ) AS examples
      ) AS shuffled
    ) AS placed;
END;
GO

CREATE PROCEDURE "dbo".nn_phase_text @version INT, @title NVARCHAR(600) AS
BEGIN
  DECLARE
    @message NVARCHAR(2000),
    @option_batch INTEGER,
    @option_create BIT,
    @option_interval FLOAT,
    @option_keep_literals BIT,
    @option_min_count INTEGER,
    @option_no_shuffle BIT,
    @option_only_if_better BIT,
    @option_seed BIGINT,
    @option_split_by NVARCHAR(MAX),
    @option_test NVARCHAR(MAX),
    @option_tokenizer NVARCHAR(MAX),
    @option_validation FLOAT,
    @version_encoding NVARCHAR(MAX),
    @version_held_out BIGINT,
    @version_model NVARCHAR(MAX),
    @version_novelty FLOAT,
    @version_parent INTEGER,
    @version_task NVARCHAR(MAX),
    @version_tokenizer NVARCHAR(MAX);
  SELECT @version_task = task FROM "dbo".nn_version WHERE version = @version;
  IF @version_task = 'language'
  BEGIN
    SELECT @version_parent = parent FROM "dbo".nn_version WHERE version = @version;
    IF @version_parent IS NULL
    BEGIN
      SELECT @option_keep_literals = CASE "dbo".nn_option_value(@version, N'keep_literals') WHEN 'true' THEN 1 ELSE 0 END, @option_tokenizer = CAST("dbo".nn_option_value(@version, N'tokenizer') AS NVARCHAR(MAX)) FROM "dbo".nn_version WHERE version = @version;
      -- SQL, unless there are many texts and hardly any looks like it.
      UPDATE "dbo".nn_version SET tokenizer = concat(chosen, CASE WHEN chosen <> 'char' AND @option_keep_literals = CAST(1 AS BIT) THEN '_literals' END)
      FROM (SELECT coalesce(@option_tokenizer, CASE WHEN texts >= 20 AND 20 * statements < texts THEN 'word' ELSE 'sql' END) AS chosen FROM (
        SELECT COUNT(*) AS texts, COUNT(CASE WHEN CHARINDEX('|' + word + '|', '|' + 'select|with|insert|update|delete|create|alter|drop|grant|begin|set|declare|exec|call' + '|') > 0 OR t LIKE '%--%' OR t LIKE '%/*%' THEN 1 END) AS statements
        FROM (SELECT LOWER(document COLLATE Latin1_General_BIN2) AS t FROM (SELECT TOP (2000) document FROM #source) AS texts) AS sample
        CROSS APPLY (SELECT SUBSTRING(t, PATINDEX('%[a-z]%', t + 'a'), 10) + ' ' AS start) AS starts
        CROSS APPLY (SELECT LEFT(start, PATINDEX('%[^a-z]%', start) - 1) AS word) AS words
      ) AS seen) AS choice
      WHERE version = @version;
      SELECT @option_tokenizer = CAST("dbo".nn_option_value(@version, N'tokenizer') AS NVARCHAR(MAX)), @version_tokenizer = tokenizer FROM "dbo".nn_version WHERE version = @version;
      SET @message = (SELECT min(message) FROM (
        SELECT CASE WHEN @option_tokenizer IS NULL AND @version_tokenizer LIKE 'word%' THEN 'The text does not look like SQL, so it is cut into words.' END AS message
      ) AS messages);
      EXEC "dbo".nn_say @message, 0;
    END;
    SELECT @version_tokenizer = tokenizer FROM "dbo".nn_version WHERE version = @version;
    SELECT * INTO #statements_kept FROM (
      -- Each text once for each user. Unless a text begins with #, a # in it is read as PostgreSQL's operator:
      -- a comment could hide the rest of its line. A form feed after it tells the tokeniser so.
      SELECT "dbo".nn_tokens(uncommented, @version_tokenizer) AS tokens, document, ordinal, recency, who, calls, first_seen, last_seen
      FROM (
        SELECT *, CASE WHEN @version_tokenizer LIKE 'sql%' AND document NOT LIKE '#%'
                       THEN replace(replace(document, '# ', concat('#', NCHAR(12))), concat('#', NCHAR(9)), concat('#', NCHAR(12)))
                       ELSE document END AS uncommented
        FROM (
          SELECT min(document) AS document, min(ordinal) AS ordinal, min(recency) AS recency, who,
                 sum(calls) AS calls, min(moment) AS first_seen, max(moment) AS last_seen
          FROM (
            SELECT document AS document, CAST(ordinal AS BIGINT) AS ordinal, recency AS recency,
                   -- A comma and a space part the names in a list of users.
                   nullif(replace(CAST(NULL AS NVARCHAR(MAX)), ', ', ','), '') COLLATE Latin1_General_BIN2 AS who,
                   CAST(coalesce(1, 1) AS BIGINT) AS calls, 0 AS moment
            FROM #source AS source
          ) AS given
          GROUP BY document COLLATE Latin1_General_BIN2 + NCHAR(1), who
        ) AS counted /* Only PostgreSQL needs a fence here. */
      ) AS texts /* Only PostgreSQL needs a fence here. */
    ) AS given;
    SELECT @version_tokenizer = tokenizer FROM "dbo".nn_version WHERE version = @version;
    SELECT * INTO #source_kept FROM (
      -- SQL statements with the same tokens count once, so that repeats neither slow training nor drown the rest.
      SELECT CAST(min(ordinal) AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS [key], min(ordinal) AS ordinal, min(recency) AS recency, min(document) AS document
      FROM #statements_kept AS statements WHERE @version_tokenizer = 'sql'
      GROUP BY tokens COLLATE Latin1_General_BIN2
      UNION ALL
      SELECT [key], ordinal, recency, document FROM #source AS source WHERE @version_tokenizer <> 'sql'
    ) AS given;
    SELECT @option_create = CASE "dbo".nn_option_value(@version, N'create') WHEN 'true' THEN 1 ELSE 0 END FROM "dbo".nn_version WHERE version = @version;
    IF @option_create = CAST(0 AS BIT)
    BEGIN
      SELECT @version_tokenizer = tokenizer FROM "dbo".nn_version WHERE version = @version;
      SELECT * INTO #runs_kept FROM (
        -- Who ran which tokens. A shape leaves out what varies with a statement's values: their types and signs, how many there are in a
        -- row or rows in a list, and the names that drivers make up. A long statement is scored without them too.
        -- Format 1 knew a shape by its tokens alone.
        SELECT "dbo".nn_sha256(outline) COLLATE Latin1_General_BIN2 AS shape, "dbo".nn_shape(tokens) COLLATE Latin1_General_BIN2 AS token_digest,
               CASE WHEN @version_tokenizer = 'sql' AND "dbo".nn_width(tokens) > 1000
                    THEN "dbo".nn_tokens(replace(replace(outline, '<num>', '1'), ' </s>', ''), 'sql') COLLATE Latin1_General_BIN2 ELSE tokens END AS tokens,
               who, calls, first_seen, last_seen
        FROM (
          SELECT *, CASE WHEN spaced NOT LIKE '% ; %' AND (spaced LIKE ' savepoint %' OR spaced LIKE ' release %' OR spaced LIKE ' rollback to %' OR spaced LIKE ' deallocate %')
                         THEN left(spaced, 9)
                         ELSE replace(replace(replace(replace(spaced, ' - <num>', ' <num>'), ' - <num>', ' <num>'), ' , <num>', ''), ' , ( <num> )', '') END AS outline
          FROM (
            SELECT *, replace(replace(replace(replace(replace(replace(replace(replace(
                        concat(' ', "dbo".nn_spaced(tokens), ' </s>') COLLATE Latin1_General_BIN2,
                        ' ; </s>', ' </s>'), ' # ', ' #'), '<str>', '<num>'), '<param>', '<num>'), '<list>', '<num>'),
                        ' null ', ' <num> '), ' true ', ' <num> '), ' false ', ' <num> ') AS spaced
            FROM (
              SELECT tokens, who, sum(calls) AS calls, min(first_seen) AS first_seen, max(last_seen) AS last_seen
              FROM (SELECT tokens COLLATE Latin1_General_BIN2 AS tokens, who, calls, first_seen, last_seen FROM #statements_kept AS statements) AS texts
              WHERE "dbo".nn_width(tokens) > 0 GROUP BY tokens, who
            ) AS counted /* Only PostgreSQL needs a fence here. */
          ) AS folded
        ) AS outlined
      ) AS given;
      SELECT @version_tokenizer = tokenizer FROM "dbo".nn_version WHERE version = @version;
      SELECT * INTO #accesses_kept FROM (
        -- What each user's shapes do to which table. A statement's own verb has no table, and ending a transaction is no access.
        SELECT DISTINCT shape, who, calls, kind, relation, "dbo".nn_sha256(concat(who, NCHAR(31), kind, NCHAR(31), relation)) COLLATE Latin1_General_BIN2 AS access
        FROM (
          SELECT shape AS accessing,
                 CASE WHEN back1 IS NULL THEN CASE WHEN verb IN ('create', 'alter', 'drop') THEN concat(verb, ' ', ahead1) ELSE verb END
                      WHEN back1 = 'update' THEN back1
                      WHEN back2 IN ('insert', 'merge', 'delete') THEN back2
                      WHEN back1 IN ('from', 'join', 'using', ',', '(') THEN 'select'
                      WHEN back1 = 'table' AND back2 IN ('create', 'alter', 'drop') THEN back2 WHEN back1 IN ('truncate', 'copy') THEN back1 ELSE verb END AS kind,
                 replace(CASE WHEN back1 IS NULL THEN '' WHEN coalesce(ahead1, '') <> '.' THEN word
                              WHEN word IN ('public', '"public"') THEN ahead2 ELSE concat(word, '.', ahead2) END, '"', '') AS relation
          FROM (
            -- The last word that began a clause at this depth has an odd number if that one lists tables.
            SELECT *, max(CASE WHEN word IN ('from', 'join') THEN 2 * nn_j + 1
                               WHEN word IN ('select', 'where', 'group', 'order', 'having', 'window', 'limit', 'set', 'for', 'returning', '(', ';') THEN 2 * nn_j END)
                        OVER (PARTITION BY token_digest, nesting ORDER BY nn_j) AS clause,
                   max(CASE WHEN ahead1 = 'as' AND ahead2 IN ('(', 'materialized') AND back1 IN ('with', 'recursive', ',') THEN 1 ELSE 0 END)
                     OVER (PARTITION BY token_digest, word) AS names_query
            FROM (
              SELECT shape, token_digest, nn_j, nn_element AS word, first_value(nn_element) OVER (PARTITION BY token_digest ORDER BY nn_j) AS verb,
                     lag(nn_element, 1) OVER (PARTITION BY token_digest ORDER BY nn_j) AS back1, lag(nn_element, 2) OVER (PARTITION BY token_digest ORDER BY nn_j) AS back2,
                     lag(nn_element, 3) OVER (PARTITION BY token_digest ORDER BY nn_j) AS back3,
                     lead(nn_element, 1) OVER (PARTITION BY token_digest ORDER BY nn_j) AS ahead1, lead(nn_element, 2) OVER (PARTITION BY token_digest ORDER BY nn_j) AS ahead2,
                     sum(CASE nn_element WHEN '(' THEN 1 WHEN ')' THEN -1 ELSE 0 END) OVER (PARTITION BY token_digest ORDER BY nn_j) AS nesting
              FROM (
                SELECT arrays.*, CAST(e.name AS INT) AS nn_j, e.content AS nn_element FROM (
                  SELECT DISTINCT shape, token_digest, tokens FROM #runs_kept AS runs WHERE who IS NOT NULL AND @version_tokenizer LIKE 'sql%'
                ) AS arrays CROSS APPLY "dbo".nn_members(arrays.tokens) AS e
              ) AS spread
              WHERE nn_element NOT IN ('only', 'if', 'not', 'exists', 'lateral')
            ) AS neighbours
          ) AS words
          WHERE (back1 IS NULL AND verb NOT IN ('begin', 'start', 'commit', 'end', 'rollback', 'savepoint', 'release', 'with', '(', ';'))
             OR (names_query = 0 AND word NOT IN (
                   'all', 'and', 'any', 'as', 'between', 'by', 'case', 'check', 'conflict', 'distinct', 'else',
                   'except', 'exists', 'filter', 'from', 'group', 'having', 'in', 'intersect', 'join', 'key',
                   'lateral', 'not', 'on', 'or', 'over', 'select', 'set', 'then', 'union', 'unique', 'using',
                   'values', 'when', 'where', 'with',
                   'alter', 'asc', 'begin', 'cast', 'commit', 'copy', 'create', 'cross', 'default', 'delete', 'desc', 'do', 'drop', 'end', 'execute', 'false',
                   'fetch', 'for', 'full', 'grant', 'ilike', 'inner', 'insert', 'into', 'is', 'left', 'like', 'limit', 'null', 'offset', 'order', 'outer',
                   'returning', 'revoke', 'right', 'rollback', 'table', 'to', 'true', 'truncate', 'update',
                   '(', ')', '[', ']', ',', '.', ';', '::', '*', '+', '-', '/', '%', '||', '=', '<>', '!=', '<', '<=', '>', '>=',
                   '<str>', '<num>', '<param>', '<list>', '</s>')
                 AND (back1 IN ('join', 'into', 'table', 'truncate', 'copy')
                      OR (back1 = 'update' AND coalesce(back2, '') NOT IN ('for', 'key', 'grant', 'revoke', ','))
                      OR (back1 = 'on' AND verb IN ('grant', 'revoke')) OR (back1 = 'using' AND verb IN ('delete', 'merge'))
                      OR (back1 = ',' AND clause % 2 = 1) OR (back1 = '(' AND back2 IN ('from', 'join') AND back3 <> 'distinct')
                      OR (back1 = 'from' AND verb NOT IN ('copy', 'revoke', 'fetch') AND back2 <> 'distinct' AND (back2 = 'delete' OR coalesce(back3, '') <> '('))))
        ) AS accesses
        JOIN (SELECT shape, who, sum(calls) AS calls FROM #runs_kept AS runs WHERE who IS NOT NULL GROUP BY shape, who) AS users ON shape = accessing
      ) AS given;
      SELECT @version_tokenizer = tokenizer FROM "dbo".nn_version WHERE version = @version;
      INSERT INTO "dbo".nn_version_shape (version, shape)
      SELECT @version, shape FROM #runs_kept AS runs
      EXCEPT SELECT version, shape FROM "dbo".nn_version_shape WHERE version = @version;

      INSERT INTO "dbo".nn_version_access (version, access)
      SELECT @version, access FROM #accesses_kept AS accesses
      EXCEPT SELECT version, access FROM "dbo".nn_version_access WHERE version = @version;

      DELETE FROM "dbo".nn_version_user WHERE version = @version AND user_digest IN (SELECT "dbo".nn_sha256(who) FROM #runs_kept AS runs);

      -- A user has a rate of their own where the log shows enough of them.
      INSERT INTO "dbo".nn_version_user (version, user_digest, novelty, roaming)
      SELECT @version, "dbo".nn_sha256(who), CASE WHEN calls >= 100 THEN -- Good and Turing: a statement is as likely to have a new shape as training's were to have one that ran only once. A few such shapes
      -- prove little, so this is a lower bound.
      power("dbo".nn_clamp(sqrt(CAST(coalesce(singles, 0) AS FLOAT)) - 2, 0, 1e9), 2) / "dbo".nn_clamp(CAST(calls AS FLOAT), 1, 1e18) END, -- Good and Turing: a statement is as likely to have a new shape as training's were to have one that ran only once. A few such shapes
      -- prove little, so this is a lower bound.
      power("dbo".nn_clamp(sqrt(CAST(coalesce(single_accesses, 0) AS FLOAT)) - 2, 0, 1e9), 2) / "dbo".nn_clamp(CAST(calls AS FLOAT), 1, 1e18)
      FROM (SELECT who, sum(calls) AS calls, sum(single) AS singles FROM (SELECT who, calls, CASE WHEN sum(calls) OVER (PARTITION BY shape) = 1 THEN 1 ELSE 0 END AS single FROM #runs_kept AS runs) AS each_run WHERE who IS NOT NULL AND @version_tokenizer LIKE 'sql%' GROUP BY who) AS by_shape
      LEFT JOIN (
        SELECT roamer, count(*) AS single_accesses FROM (SELECT who AS roamer FROM #accesses_kept AS accesses GROUP BY who, access HAVING sum(calls) = 1) AS once GROUP BY roamer
      ) AS by_access ON roamer = who;

      UPDATE "dbo".nn_version SET audit_threshold = CASE WHEN novelty IS NOT NULL THEN audit_threshold END, novelty = (
        SELECT -- Good and Turing: a statement is as likely to have a new shape as training's were to have one that ran only once. A few such shapes
        -- prove little, so this is a lower bound.
        power("dbo".nn_clamp(sqrt(CAST(coalesce(singles, 0) AS FLOAT)) - 2, 0, 1e9), 2) / "dbo".nn_clamp(CAST(calls AS FLOAT), 1, 1e18) FROM (SELECT sum(calls) AS calls, sum(single) AS singles FROM (SELECT who, calls, CASE WHEN sum(calls) OVER (PARTITION BY shape) = 1 THEN 1 ELSE 0 END AS single FROM #runs_kept AS runs) AS each_run) AS by_shape)
      WHERE version = @version;
      SELECT @option_only_if_better = CASE "dbo".nn_option_value(@version, N'only_if_better') WHEN 'true' THEN 1 ELSE 0 END, @option_split_by = CAST("dbo".nn_option_value(@version, N'split_by') AS NVARCHAR(MAX)), @option_validation = CAST("dbo".nn_option_value(@version, N'validation') AS FLOAT), @version_novelty = novelty, @version_tokenizer = tokenizer FROM "dbo".nn_version WHERE version = @version;
      SET @message = (SELECT min(message) FROM (
        SELECT concat('New shapes are rare in these ', sum(calls), ' statements, so all ', count(DISTINCT shape), ' shapes are learnt, and an audit marks every new one.') AS message
        FROM #runs_kept AS runs WHERE -- Every new shape will be marked, so no threshold needs shapes to be held out.
        (@version_tokenizer = 'sql' AND @version_novelty <= 0.01e0 AND @option_validation IS NULL AND @option_split_by IS NULL AND @option_only_if_better = CAST(0 AS BIT)
         AND NOT EXISTS (SELECT 1 FROM "dbo".nn_version_user WHERE version = @version AND novelty > 0.01e0)) HAVING sum(calls) >= 100
      ) AS messages);
      EXEC "dbo".nn_say @message, 0;
    END;
    SELECT @option_seed = CAST("dbo".nn_option_value(@version, N'seed') AS BIGINT), @version_tokenizer = tokenizer FROM "dbo".nn_version WHERE version = @version;
    SELECT * INTO #usable_rows_kept FROM (
      -- A copy, so that the source is read once. The lowest draws are held out.
      SELECT *, "dbo".nn_random(@option_seed, concat('split:', [key])) AS draw FROM (
        -- TOP keeps the text from being tokenised once more for the filter.
        SELECT [key], ordinal, recency, content, "dbo".nn_fingerprint(content) AS fingerprint, CAST(NULL AS NVARCHAR(MAX)) AS answer
        FROM #source_kept AS source CROSS APPLY (SELECT TOP (1) "dbo".nn_tokens(document, @version_tokenizer) AS content) AS tokenised
        WHERE "dbo".nn_width(content) > 0
      ) AS usable
    ) AS given;
    SELECT @version_task = task FROM "dbo".nn_version WHERE version = @version;
    SELECT * INTO #row_counts_kept FROM (
      SELECT usable, total - usable AS skipped, need,
             CASE WHEN total = 0 THEN concat(@title, ' is empty.') WHEN usable = 0 THEN concat(@title, ' has no row with ', need, '.') END AS message
      FROM (SELECT count(*) AS usable, CASE WHEN @version_task = 'language' THEN 'any text' ELSE 'a label' END AS need FROM #usable_rows_kept AS usable_rows) AS kept,
           (SELECT count(*) AS total FROM #source_kept AS source) AS given
    ) AS given;
    SELECT @option_interval = CAST("dbo".nn_option_value(@version, N'interval') AS FLOAT), @option_only_if_better = CASE "dbo".nn_option_value(@version, N'only_if_better') WHEN 'true' THEN 1 ELSE 0 END, @option_split_by = CAST("dbo".nn_option_value(@version, N'split_by') AS NVARCHAR(MAX)), @option_validation = CAST("dbo".nn_option_value(@version, N'validation') AS FLOAT), @version_novelty = novelty, @version_task = task, @version_tokenizer = tokenizer FROM "dbo".nn_version WHERE version = @version;
    -- A tenth, unless fewer rows are enough to judge by. It takes more to find where the tails of the errors or the scores begin.
    UPDATE "dbo".nn_version SET held_out = (
      SELECT coalesce(floor(usable * @option_validation + 0.5),
        CASE WHEN -- Every new shape will be marked, so no threshold needs shapes to be held out.
        (@version_tokenizer = 'sql' AND @version_novelty <= 0.01e0 AND @option_validation IS NULL AND @option_split_by IS NULL AND @option_only_if_better = CAST(0 AS BIT)
         AND NOT EXISTS (SELECT 1 FROM "dbo".nn_version_user WHERE version = @version AND novelty > 0.01e0)) THEN 0
             WHEN @option_interval IS NULL AND @version_task <> 'anomaly' THEN "dbo".nn_clamp(floor(usable / 10e0), 0, 2000) ELSE "dbo".nn_clamp(floor(usable / 5e0), 0, 4000) END) FROM #row_counts_kept AS counts)
    WHERE version = @version;
    SELECT @option_only_if_better = CASE "dbo".nn_option_value(@version, N'only_if_better') WHEN 'true' THEN 1 ELSE 0 END, @option_test = CAST("dbo".nn_option_value(@version, N'test') AS NVARCHAR(MAX)), @version_encoding = encoding, @version_held_out = held_out, @version_model = model, @version_parent = parent, @version_task = task FROM "dbo".nn_version WHERE version = @version;
    SET @message = (SELECT min(message) FROM (
      SELECT CASE
        WHEN message IS NOT NULL THEN message
        WHEN @version_held_out = usable THEN concat('--validation leaves no row of ', @title, ' to train on.')
        WHEN @version_encoding = 'table' AND @version_parent IS NULL AND usable < 20
          THEN concat(@title, ' has ', usable, CASE WHEN @version_task = 'anomaly' THEN ' rows' ELSE ' rows with a label' END, ', and learning from a table takes at least 20.')
        WHEN @option_only_if_better = CAST(1 AS BIT) AND (SELECT version FROM "dbo".nn_name WHERE model = @version_model) IS NOT NULL AND @version_held_out = 0 AND @option_test IS NULL
          THEN '--only-if-better needs held-out rows. Give --validation or --test.'
      END AS message
      FROM #row_counts_kept AS counts
    ) AS messages);
    EXEC "dbo".nn_say @message, 1;
    SET @message = (SELECT min(message) FROM (
      SELECT concat('Skipped ', skipped, ' rows without ', need, '.') AS message FROM #row_counts_kept AS counts WHERE skipped > 0
    ) AS messages);
    EXEC "dbo".nn_say @message, 0;
    SELECT * INTO #copies_kept FROM (
      -- Copies of a row share one draw, which is again uniform. Very many equal rows are no copies, but a common case.
      SELECT fingerprint AS copied, 1 - power(1 - min(draw), count(*)) AS shared_draw, count(*) - 1 AS surplus
      FROM #usable_rows_kept AS r WHERE 1 = 1
      GROUP BY fingerprint
      HAVING count(*) > 1 AND count(*) <= (SELECT "dbo".nn_clamp(usable / 10e0, 0, 20 + usable / 100e0) FROM #row_counts_kept AS counts)
    ) AS given;
    SELECT @option_split_by = CAST("dbo".nn_option_value(@version, N'split_by') AS NVARCHAR(MAX)), @version_held_out = held_out FROM "dbo".nn_version WHERE version = @version;
    -- The last draw that is held out or, with --split-by, the earliest moment. Draws are first counted in
    -- buckets, so that no one machine has to sort them all.
    WITH buckets AS (
      SELECT bucket, sum(count(*)) OVER (ORDER BY bucket) - count(*) AS earlier, count(*) AS n
      FROM (SELECT floor(4096 * split_draw) AS bucket FROM (
        SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM #usable_rows_kept AS r LEFT JOIN #copies_kept AS copies ON copied = fingerprint
      ) AS r WHERE @option_split_by IS NULL) AS drawn GROUP BY bucket
    ),
    draws AS (
      SELECT split_draw, earlier + row_number() OVER (ORDER BY split_draw) AS place
      FROM (
        SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM #usable_rows_kept AS r LEFT JOIN #copies_kept AS copies ON copied = fingerprint
      ) AS r JOIN buckets ON bucket = floor(4096 * split_draw)
      WHERE @version_held_out > earlier AND @version_held_out <= earlier + n
    ),
    -- Rows of the same moment stay together, and the earliest always train.
    moments AS (
      SELECT recency, sum(count(*)) OVER (ORDER BY recency DESC) - count(*) AS later, row_number() OVER (ORDER BY recency) AS place
      FROM #usable_rows_kept AS r WHERE @option_split_by IS NOT NULL AND recency IS NOT NULL GROUP BY recency
    )
    SELECT last_draw, first_moment INTO #cutoff_kept
    FROM (SELECT min(split_draw) AS last_draw FROM draws WHERE place = @version_held_out) AS by_draw
    LEFT JOIN (SELECT recency AS first_moment, row_number() OVER (ORDER BY place) AS turn FROM moments WHERE later < @version_held_out AND place > 1) AS by_moment ON turn = 1;
    SELECT * INTO #untrained_kept FROM (
      -- The classes that would be held out altogether.
      SELECT min(answer) AS untrained_class FROM (
        SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM #usable_rows_kept AS r LEFT JOIN #copies_kept AS copies ON copied = fingerprint
      ) AS r CROSS JOIN #cutoff_kept AS cutoff WHERE answer IS NOT NULL
      GROUP BY answer COLLATE Latin1_General_BIN2 + NCHAR(1) HAVING min(CASE WHEN (split_draw <= last_draw OR recency >= first_moment) THEN 1 ELSE 0 END) = 1
    ) AS given;
    SELECT @version_parent = parent FROM "dbo".nn_version WHERE version = @version;
    IF @version_parent IS NULL
    BEGIN
      SELECT @option_min_count = CAST("dbo".nn_option_value(@version, N'min_count') AS INTEGER), @version_tokenizer = tokenizer FROM "dbo".nn_version WHERE version = @version;
      -- Ids 0, 1 and 2 are the start, the end and the unknown token. The rest follow in binary order.
      -- Unless --min-count is given, only the commonest 4,000 are kept, and only words that three documents have.
      WITH documents AS (SELECT [key], content FROM (
        -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
        -- are rife they share a fold. A few are let be, since new rows will have theirs too.
        SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1e9 * fold_draw) AS BIGINT) % 9 ELSE 0 END AS fold
        FROM (
          SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
                 CASE WHEN 4 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
          FROM (
            SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM #usable_rows_kept AS r LEFT JOIN #copies_kept AS copies ON copied = fingerprint
          ) AS r CROSS JOIN #cutoff_kept AS cutoff
          CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM #row_counts_kept AS counts) AS usable FROM #copies_kept AS copies) AS totals
          LEFT JOIN #untrained_kept AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
        ) AS split_rows
      ) AS records WHERE split = 'train'),
      counts AS (
        SELECT min(nn_element) AS token, count(*) AS freq, count(DISTINCT CASE WHEN @version_tokenizer = 'word' THEN [key] END) AS holders FROM (
          SELECT arrays.*, CAST(e.name AS INT) AS nn_j, e.content AS nn_element FROM (
            SELECT [key], content FROM documents
          ) AS arrays CROSS APPLY "dbo".nn_members(arrays.content) AS e
        ) AS tokens GROUP BY nn_element COLLATE Latin1_General_BIN2 + NCHAR(1)
      ),
      judged AS (
        SELECT token, freq, CASE WHEN freq >= coalesce(@option_min_count, CAST(value AS INTEGER))
                                  AND (@option_min_count IS NOT NULL OR (
                                    3 + row_number() OVER (ORDER BY freq DESC, token COLLATE Latin1_General_BIN2 + NCHAR(1)) <= 4000
                                    AND (@version_tokenizer <> 'word' OR holders >= 3 OR holders = (SELECT count(*) FROM documents))))
                                 THEN 1 ELSE 0 END AS kept
        FROM counts, (SELECT 'min_count' AS name, CASE WHEN @version_tokenizer <> 'word' AND sum("dbo".nn_width(content)) < 20000 THEN '1' ELSE '3' END AS value FROM #usable_rows_kept AS r) AS usual
      )
      INSERT INTO "dbo".nn_version_label (version, id, label, freq)
      SELECT @version, 0, '<s>', count(*) FROM documents
      UNION ALL SELECT @version, 1, '</s>', count(*) FROM documents
      UNION ALL SELECT @version, 2, '<unk>', coalesce(sum(freq), 0) FROM judged WHERE kept = 0
      UNION ALL SELECT @version, 2 + row_number() OVER (ORDER BY token COLLATE Latin1_General_BIN2 + NCHAR(1)), token, freq FROM judged WHERE kept = 1;
      SELECT @version_tokenizer = tokenizer FROM "dbo".nn_version WHERE version = @version;
      INSERT INTO "dbo".nn_version_option (version, name, place, value)
      SELECT @version, name, 0, value FROM (
        SELECT 'min_count' AS name, CASE WHEN @version_tokenizer <> 'word' AND sum("dbo".nn_width(content)) < 20000 THEN '1' ELSE '3' END AS value FROM #usable_rows_kept AS r
      ) AS defaults
      WHERE value IS NOT NULL AND name COLLATE Latin1_General_BIN2 NOT IN (SELECT name FROM "dbo".nn_version_option WHERE version = @version);
    END;
    SELECT @option_create = CASE "dbo".nn_option_value(@version, N'create') WHEN 'true' THEN 1 ELSE 0 END FROM "dbo".nn_version WHERE version = @version;
    IF @option_create = CAST(0 AS BIT)
    BEGIN
      INSERT INTO "dbo".nn_held_out (version, shape, tokens)
      SELECT @version, shape, content
      FROM (SELECT DISTINCT "dbo".nn_shape(content) AS shape, content FROM (
        -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
        -- are rife they share a fold. A few are let be, since new rows will have theirs too.
        SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1e9 * fold_draw) AS BIGINT) % 9 ELSE 0 END AS fold
        FROM (
          SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
                 CASE WHEN 4 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
          FROM (
            SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM #usable_rows_kept AS r LEFT JOIN #copies_kept AS copies ON copied = fingerprint
          ) AS r CROSS JOIN #cutoff_kept AS cutoff
          CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM #row_counts_kept AS counts) AS usable FROM #copies_kept AS copies) AS totals
          LEFT JOIN #untrained_kept AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
        ) AS split_rows
      ) AS records WHERE split = 'validation' ORDER BY shape OFFSET 0 ROWS FETCH NEXT 1000 ROWS ONLY) AS held_out;
      UPDATE "dbo".nn_version SET examples = (SELECT counted FROM (
        SELECT count(*) AS counted FROM (
          SELECT [key], ordinal, split, pos, input, CONCAT('[', id, ']') AS targets
          FROM (
            -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
            -- are rife they share a fold. A few are let be, since new rows will have theirs too.
            SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1e9 * fold_draw) AS BIGINT) % 9 ELSE 0 END AS fold
            FROM (
              SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
                     CASE WHEN 4 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
              FROM (
                SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM #usable_rows_kept AS r LEFT JOIN #copies_kept AS copies ON copied = fingerprint
              ) AS r CROSS JOIN #cutoff_kept AS cutoff
              CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM #row_counts_kept AS counts) AS usable FROM #copies_kept AS copies) AS totals
              LEFT JOIN #untrained_kept AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
            ) AS split_rows
          ) AS records CROSS APPLY "dbo".nn_windows(@version, content)
        ) AS examples WHERE split = 'train'
      ) AS examples) WHERE version = @version;
    END;
  END;
  EXEC "dbo".nn_phase_plan @version, @title;
  SELECT @option_batch = CAST("dbo".nn_option_value(@version, N'batch') AS INTEGER), @option_create = CASE "dbo".nn_option_value(@version, N'create') WHEN 'true' THEN 1 ELSE 0 END, @option_no_shuffle = CASE "dbo".nn_option_value(@version, N'no_shuffle') WHEN 'true' THEN 1 ELSE 0 END, @option_seed = CAST("dbo".nn_option_value(@version, N'seed') AS BIGINT) FROM "dbo".nn_version WHERE version = @version;
  IF @option_create = 0
    INSERT INTO #staged
    SELECT split, position / @option_batch, position % @option_batch, input, targets
    FROM (
      SELECT split, input, targets, ROW_NUMBER() OVER (PARTITION BY split ORDER BY ordinal, draw, pos) - 1 AS position
      FROM (
        -- Examples go into batches in the order of (ordinal, draw, pos). Where `packed` is given, a batch
        -- is that many rows, and the ordinal is its number.
        SELECT split, input, targets, CAST(CASE WHEN @option_no_shuffle = CAST(1 AS BIT) THEN ordinal END AS BIGINT) AS ordinal, pos,
               CASE WHEN @option_no_shuffle = CAST(0 AS BIT) THEN "dbo".nn_random(@option_seed, concat('deal:', [key], ':', pos)) END AS draw,
               CAST(NULL AS INTEGER) AS packed
        FROM (
          SELECT [key], ordinal, split, pos, input, CONCAT('[', id, ']') AS targets
          FROM (
            -- A training row is in one of nine folds, and gets its target statistics from the other eight. Where copies
            -- are rife they share a fold. A few are let be, since new rows will have theirs too.
            SELECT *, CASE split WHEN 'train' THEN 1 + CAST(floor(1e9 * fold_draw) AS BIGINT) % 9 ELSE 0 END AS fold
            FROM (
              SELECT r.*, CASE WHEN (split_draw <= last_draw OR recency >= first_moment) AND untrained_class IS NULL THEN 'validation' ELSE 'train' END AS split,
                     CASE WHEN 4 * surplus > usable THEN split_draw ELSE draw END AS fold_draw
              FROM (
                SELECT r.*, coalesce(shared_draw, draw) AS split_draw FROM #usable_rows_kept AS r LEFT JOIN #copies_kept AS copies ON copied = fingerprint
              ) AS r CROSS JOIN #cutoff_kept AS cutoff
              CROSS JOIN (SELECT sum(surplus) AS surplus, (SELECT usable FROM #row_counts_kept AS counts) AS usable FROM #copies_kept AS copies) AS totals
              LEFT JOIN #untrained_kept AS untrained ON untrained_class COLLATE Latin1_General_BIN2 + NCHAR(1) = answer COLLATE Latin1_General_BIN2 + NCHAR(1)
            ) AS split_rows
          ) AS records CROSS APPLY "dbo".nn_windows(@version, content)
        ) AS examples
      ) AS shuffled
    ) AS placed;
END;
GO

CREATE PROCEDURE "dbo".nn_phase_epoch @version INT, @title NVARCHAR(600) AS
BEGIN
  DECLARE
    @message NVARCHAR(2000),
    @option_steps BIGINT,
    @version_batches BIGINT,
    @version_epochs INTEGER,
    @version_held_out BIGINT,
    @version_loss NVARCHAR(MAX),
    @version_prior_epochs INTEGER,
    @version_prior_steps BIGINT,
    @version_target_center FLOAT,
    @version_target_mean FLOAT,
    @version_target_scale FLOAT,
    @version_task NVARCHAR(MAX);
  DECLARE @examples "dbo".nn_examples;
  INSERT INTO @examples
  SELECT ROW_NUMBER() OVER (ORDER BY batch, i) - 1, input, JSON_VALUE(targets, '$[0]') FROM #staged WHERE split = 'validation' AND targets <> '[null]';
  SELECT @version_held_out = held_out FROM "dbo".nn_version WHERE version = @version;
  IF @version_held_out > 0
  BEGIN
    SELECT @version_loss = loss, @version_target_center = target_center, @version_target_mean = target_mean, @version_target_scale = target_scale, @version_task = task FROM "dbo".nn_version WHERE version = @version;
    UPDATE "dbo".nn_version_epoch SET validation_loss = mean_loss, validation_accuracy = accuracy, validation_auc = auc, validation_rmse = rmse, validation_baseline_rmse = baseline_rmse, validation_z = z
    FROM (
      -- Of two classes, an example's loss tells the probability of the second. The AUC then comes from its ranks.
      SELECT avg(loss) AS mean_loss, avg(hit) AS accuracy, @version_target_scale * sqrt(avg(miss * miss)) AS rmse, @version_target_scale * sqrt(abs(avg(gain + miss * miss))) AS baseline_rmse,
             (sum(is_second * place) / nullif(sum(is_second), 0) - (sum(is_second) + 1) / 2) / nullif(sum(1 - is_second), 0) AS auc,
             avg(gain) * sqrt(count(*)) / (STDEVP(gain) + 1e-9) AS z
      FROM (
        SELECT *, CASE WHEN is_second IS NOT NULL THEN rank() OVER (ORDER BY chance) + (count(*) OVER (PARTITION BY chance) - 1) / 2e0 END AS place
        FROM (
          SELECT loss, CAST(CASE WHEN @version_task IN ('regress', 'anomaly') THEN NULL WHEN best = target THEN 1 ELSE 0 END AS FLOAT) AS hit,
                 CASE WHEN @version_task = 'regress' THEN CAST(CASE WHEN @version_loss LIKE 'rectified%' AND score < 0 THEN 0 ELSE score END AS FLOAT) - target END AS miss,
                 CASE WHEN classes = 2 OR @version_task = 'anomaly' THEN CAST(target AS FLOAT) END AS is_second,
                 CASE WHEN classes = 2 OR @version_task = 'anomaly' THEN floor(0.5 + 1e6 * abs(1 - target - exp(-"dbo".nn_clamp(CAST(loss AS FLOAT), 0, 50)))) ELSE 0 END AS chance,
                 CASE WHEN @version_task = 'regress' THEN power(target - (@version_target_mean - @version_target_center) / @version_target_scale, 2) - power(CASE WHEN @version_loss LIKE 'rectified%' AND score < 0 THEN 0 ELSE score END - CAST(target AS FLOAT), 2)
                      ELSE -LOG((freq + 0.5e0) / (total + 0.5e0)) - loss END AS gain
          FROM (
            SELECT * FROM "dbo".nn_scores(@version, 1, NULL, @examples)
          ) AS scored
          CROSS JOIN (SELECT count(*) AS classes, sum(freq) AS total FROM "dbo".nn_version_label WHERE version = @version) AS labels
          LEFT JOIN (SELECT id, freq FROM "dbo".nn_version_label WHERE version = @version) AS known ON id = target
        ) AS judged
      ) AS ranked
    ) AS score
    WHERE version = @version AND epoch = (SELECT max(epoch) FROM "dbo".nn_version_epoch WHERE version = @version);
  END;
  SELECT @option_steps = CAST("dbo".nn_option_value(@version, N'steps') AS BIGINT), @version_batches = batches, @version_epochs = epochs, @version_prior_epochs = prior_epochs, @version_prior_steps = prior_steps, @version_task = task FROM "dbo".nn_version WHERE version = @version;
  SET @message = (SELECT min(message) FROM (
    -- The latest epoch, with a line for people to read. A language model's loss is shown as a perplexity.
    SELECT *, concat(
      'epoch ', epoch, '/', @version_prior_epochs + CAST(CEILING(CAST(CASE WHEN @option_steps < @version_prior_steps + CAST(@version_batches AS BIGINT) * @version_epochs THEN @option_steps
           ELSE @version_prior_steps + CAST(@version_batches AS BIGINT) * @version_epochs END - @version_prior_steps AS FLOAT) / @version_batches) AS BIGINT),
      '  loss ', "dbo".nn_formatted(loss, 4),
      CASE WHEN @version_task = 'language' THEN concat('  perplexity ', "dbo".nn_formatted(exp("dbo".nn_clamp(loss, 0, 30)), 2)) END,
      CASE WHEN validation_loss IS NULL THEN NULL
           WHEN @version_task = 'language' THEN concat('  validation ', "dbo".nn_formatted(exp("dbo".nn_clamp(validation_loss, 0, 30)), 2))
           WHEN @version_task = 'regress' THEN concat('  validation RMSE ', "dbo".nn_formatted(validation_rmse, CASE WHEN validation_rmse < 1 THEN 4 WHEN validation_rmse < 1000 THEN 2 ELSE 0 END))
           -- Always guessing the common class would be accurate enough.
           WHEN validation_auc IS NOT NULL AND (SELECT coalesce(5 * min(freq) - sum(freq), -1) FROM "dbo".nn_version_label WHERE version = @version) < 0
             THEN concat('  validation AUC ', "dbo".nn_formatted(validation_auc, 4))
           ELSE concat('  validation accuracy ', "dbo".nn_formatted(100 * validation_accuracy, 2), '%') END,
      CASE WHEN test_loss IS NULL THEN NULL
           WHEN @version_task = 'language' THEN concat('  test ', "dbo".nn_formatted(exp("dbo".nn_clamp(test_loss, 0, 30)), 2))
           WHEN @version_task = 'regress' THEN concat('  test RMSE ', "dbo".nn_formatted(test_rmse, CASE WHEN test_rmse < 1 THEN 4 WHEN test_rmse < 1000 THEN 2 ELSE 0 END))
           -- Always guessing the common class would be accurate enough.
           WHEN test_auc IS NOT NULL AND (SELECT coalesce(5 * min(freq) - sum(freq), -1) FROM "dbo".nn_version_label WHERE version = @version) < 0
             THEN concat('  test AUC ', "dbo".nn_formatted(test_auc, 4))
           ELSE concat('  test accuracy ', "dbo".nn_formatted(100 * test_accuracy, 2), '%') END,
      '  ', "dbo".nn_formatted(elapsed_ms / 1000, 1), ' s') AS message
    FROM "dbo".nn_version_epoch WHERE version = @version AND epoch = (SELECT max(epoch) FROM "dbo".nn_version_epoch WHERE version = @version)
  ) AS messages);
  EXEC "dbo".nn_say @message, 0;
END;
GO

CREATE PROCEDURE "dbo".nn_phase_publish @version INT, @title NVARCHAR(600) AS
BEGIN
  DECLARE
    @message NVARCHAR(2000),
    @option_threshold NVARCHAR(MAX),
    @version_batches BIGINT,
    @version_epochs INTEGER,
    @version_held_out BIGINT,
    @version_kept_epoch INTEGER,
    @version_loss NVARCHAR(MAX),
    @version_model NVARCHAR(MAX),
    @version_novelty FLOAT,
    @version_positive NVARCHAR(MAX),
    @version_prior_steps BIGINT,
    @version_steps BIGINT,
    @version_task NVARCHAR(MAX);
  DECLARE @examples "dbo".nn_examples;
  INSERT INTO @examples
  SELECT ROW_NUMBER() OVER (ORDER BY batch, i) - 1, input, JSON_VALUE(targets, '$[0]') FROM #staged WHERE split = 'validation' AND targets <> '[null]';
  SELECT @version_batches = batches, @version_epochs = epochs, @version_kept_epoch = kept_epoch, @version_prior_steps = prior_steps, @version_steps = steps FROM "dbo".nn_version WHERE version = @version;
  IF @version_kept_epoch IS NULL OR NOT @version_steps >= @version_prior_steps + CAST(@version_batches AS BIGINT) * @version_epochs
  BEGIN
    -- Makes the checkpoint the weights that the version will be published with.
    -- Here every checkpoint is in nn_checkpoint already.
    DELETE FROM "dbo".nn_version_tensor WHERE version = @version;
    INSERT INTO "dbo".nn_version_tensor SELECT * FROM "dbo".nn_checkpoint WHERE version = @version;
    UPDATE "dbo".nn_version SET kept_epoch = NULL WHERE version = @version;
  END;
  SELECT @version_kept_epoch = kept_epoch FROM "dbo".nn_version WHERE version = @version;
  SET @message = (SELECT min(message) FROM (
    SELECT concat('Kept epoch ', @version_kept_epoch, ', which had the lowest validation loss.') AS message WHERE @version_kept_epoch IS NOT NULL
  ) AS messages);
  EXEC "dbo".nn_say @message, 0;
  SELECT @version_kept_epoch = kept_epoch, @version_task = task FROM "dbo".nn_version WHERE version = @version;
  SET @message = (SELECT min(message) FROM (
    SELECT 'As far as the validation rows show, this model is no better than a constant. It needs more rows, or columns that say more.' AS message
    FROM "dbo".nn_version_epoch
    WHERE version = @version AND epoch = coalesce(@version_kept_epoch, (SELECT max(epoch) FROM "dbo".nn_version_epoch WHERE version = @version)) AND validation_z < 1.5 AND @version_task <> 'language'
  ) AS messages);
  EXEC "dbo".nn_say @message, 0;
  SELECT @version_task = task FROM "dbo".nn_version WHERE version = @version;
  IF NOT @version_task = 'language'
  BEGIN
    DELETE FROM "dbo".nn_version_score WHERE version = @version;
    SELECT @version_held_out = held_out FROM "dbo".nn_version WHERE version = @version;
    IF @version_held_out > 0
    BEGIN
      SELECT * INTO #validation_scores_kept FROM (
        SELECT * FROM "dbo".nn_scores(@version, 0, NULL, @examples)
      ) AS given;
      SELECT @version_loss = loss, @version_positive = positive, @version_task = task FROM "dbo".nn_version WHERE version = @version;
      INSERT INTO "dbo".nn_version_score (version, target, best, score, n) SELECT @version, target, best, score, n FROM (
        -- A score is the prediction or, of two classes, the positive one's probability, rounded down to two digits. Decoys do not count.
        -- A regressor's target is kept only to the nearest eighth of its scale.
        SELECT target, best, score, count(*) AS n
        FROM (
          SELECT target, best, coalesce(floor(x * CASE WHEN abs(x) >= 10 THEN 1 WHEN abs(x) >= 1 THEN 10 WHEN abs(x) >= 0.1 THEN 100 WHEN abs(x) >= 0.01 THEN 1000 WHEN abs(x) >= 0.001 THEN 10000 ELSE 100000 END) / CASE WHEN abs(x) >= 10 THEN 1 WHEN abs(x) >= 1 THEN 10 WHEN abs(x) >= 0.1 THEN 100 WHEN abs(x) >= 0.01 THEN 1000 WHEN abs(x) >= 0.001 THEN 10000 ELSE 100000 END, 0) AS score
          FROM (
            SELECT CAST(CASE WHEN classes > 0 THEN target ELSE floor(8 * "dbo".nn_clamp(CAST(target AS FLOAT), -1e6, 1e6) + 0.5) END AS INTEGER) AS target, CAST(CASE WHEN classes > 0 THEN best ELSE 0 END AS INTEGER) AS best,
                   CAST(CASE classes WHEN 0 THEN CASE WHEN @version_loss LIKE 'rectified%' AND score < 0 THEN 0 ELSE score END
                                     WHEN 2 THEN abs(CASE WHEN target = positive_id THEN 0 ELSE 1 END - exp(-"dbo".nn_clamp(CAST(loss AS FLOAT), 0, 50))) END AS FLOAT) AS x
            FROM #validation_scores_kept AS scored
            CROSS JOIN (SELECT count(*) AS classes FROM "dbo".nn_version_label WHERE version = @version) AS labels
            CROSS JOIN (SELECT (SELECT min(id) FROM "dbo".nn_version_label WHERE version = @version AND label COLLATE Latin1_General_BIN2 + NCHAR(1) = @version_positive COLLATE Latin1_General_BIN2 + NCHAR(1)) AS positive_id) AS positives
            WHERE @version_task <> 'anomaly' OR target = 0
          ) AS exact
        ) AS rounded
        GROUP BY target, best, score
      ) AS counts;
    END;
    SELECT @option_threshold = CAST("dbo".nn_option_value(@version, N'threshold') AS NVARCHAR(MAX)) FROM "dbo".nn_version WHERE version = @version;
    IF @option_threshold IS NOT NULL
    BEGIN
      SELECT @option_threshold = CAST("dbo".nn_option_value(@version, N'threshold') AS NVARCHAR(MAX)), @version_positive = positive FROM "dbo".nn_version WHERE version = @version;
      -- Of thresholds that are equally good, the nearest to a half is the safest.
      UPDATE "dbo".nn_version SET threshold_class = (SELECT min(id) FROM "dbo".nn_version_label WHERE version = @version AND label COLLATE Latin1_General_BIN2 + NCHAR(1) = @version_positive COLLATE Latin1_General_BIN2 + NCHAR(1)), threshold = coalesce("dbo".nn_read_number(nullif(@option_threshold, 'f1'), 'point'), (
        SELECT threshold FROM (
          -- What each of some thresholds would do to some counts of positive and other rows, by their score.
          SELECT threshold, hits / nullif(flagged, 0) AS "precision", hits / nullif(positives, 0) AS recall,
                 2 * hits / nullif(flagged + positives, 0) AS f1, CAST(flagged AS BIGINT) AS flagged
          FROM (
            SELECT threshold, sum(CASE WHEN score >= threshold THEN yes ELSE 0 END) AS hits, sum(CASE WHEN score >= threshold THEN yes + no ELSE 0 END) AS flagged, sum(yes) AS positives
            FROM (
              SELECT digits / CAST(scale AS FLOAT) AS threshold
              FROM (SELECT n FROM "dbo".nn_range(10, 99)) AS numbers (digits) CROSS JOIN (VALUES (100), (1000), (10000), (100000)) AS scales (scale)
            ) AS thresholds CROSS JOIN (
              SELECT score, CAST(CASE WHEN target = positive_id THEN n ELSE 0 END AS FLOAT) AS yes, CAST(CASE WHEN target = positive_id THEN 0 ELSE n END AS FLOAT) AS no
              FROM "dbo".nn_version_score CROSS JOIN (SELECT (SELECT min(id) FROM "dbo".nn_version_label WHERE version = @version AND label COLLATE Latin1_General_BIN2 + NCHAR(1) = @version_positive COLLATE Latin1_General_BIN2 + NCHAR(1)) AS positive_id) AS positives WHERE version = @version
            ) AS counts
            GROUP BY threshold
          ) AS totals
        ) AS trade_off ORDER BY coalesce(f1, 0) DESC, abs(threshold - 0.501) OFFSET 0 ROWS FETCH NEXT 1 ROWS ONLY))
      WHERE version = @version;
      SELECT @option_threshold = CAST("dbo".nn_option_value(@version, N'threshold') AS NVARCHAR(MAX)) FROM "dbo".nn_version WHERE version = @version;
      SET @message = (SELECT min(message) FROM (
        SELECT concat('"', positive, '" is predicted from a probability of ', CAST(CAST(threshold AS REAL) AS NVARCHAR(MAX)), ' on',
                      CASE WHEN @option_threshold = 'f1' THEN ', which has the best F1 on the validation rows' END, '.') AS message
        FROM "dbo".nn_version WHERE version = @version
      ) AS messages);
      EXEC "dbo".nn_say @message, 0;
    END;
    SELECT @option_threshold = CAST("dbo".nn_option_value(@version, N'threshold') AS NVARCHAR(MAX)), @version_model = model FROM "dbo".nn_version WHERE version = @version;
    SET @message = (SELECT min(message) FROM (
      SELECT concat('The model that this one replaces had --threshold ', value, ', and this one has none.') AS message
      FROM "dbo".nn_version_option WHERE version = (SELECT version FROM "dbo".nn_name WHERE model = @version_model) AND name = 'threshold' AND @option_threshold IS NULL
    ) AS messages);
    EXEC "dbo".nn_say @message, 0;
  END;
  SELECT @version_model = model FROM "dbo".nn_version WHERE version = @version;
  DELETE FROM "dbo".nn_checkpoint WHERE version = @version;
  -- A digest of the columns that a version reads and gives. A scoring view suits every version with the same.
  UPDATE "dbo".nn_version SET signature = digest
  FROM (
    SELECT version AS signed, sum(CAST(floor(1e9 * "dbo".nn_random(0, part)) AS BIGINT)) AS digest FROM (
      SELECT version, concat('target:', task, ':', target_type, CASE WHEN loss LIKE '%interval' THEN ':interval' END) AS part FROM "dbo".nn_version
      UNION ALL
      SELECT version, concat('feature:', first, ':', kind, ':', width, ':', column_name) FROM "dbo".nn_version_feature WHERE kind <> 'unused'
      UNION ALL
      SELECT version, concat('label:', id, ':', label) FROM "dbo".nn_version_label
      WHERE version IN (SELECT version FROM "dbo".nn_version_label GROUP BY version HAVING count(*) <= 20)
    ) AS parts
    WHERE version IN (@version)
    GROUP BY version
  ) AS digests
  WHERE version = signed;
  UPDATE "dbo".nn_name SET previous = version, version = @version WHERE model = @version_model;
  DELETE FROM "dbo".nn_version_option WHERE version IN (
    -- The versions of a model that its name does not point to, other than this one.
    SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name
  );
  DELETE FROM "dbo".nn_version_layer WHERE version IN (
    -- The versions of a model that its name does not point to, other than this one.
    SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name
  );
  DELETE FROM "dbo".nn_version_label WHERE version IN (
    -- The versions of a model that its name does not point to, other than this one.
    SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name
  );
  DELETE FROM "dbo".nn_version_shape WHERE version IN (
    -- The versions of a model that its name does not point to, other than this one.
    SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name
  );
  DELETE FROM "dbo".nn_version_user WHERE version IN (
    -- The versions of a model that its name does not point to, other than this one.
    SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name
  );
  DELETE FROM "dbo".nn_version_access WHERE version IN (
    -- The versions of a model that its name does not point to, other than this one.
    SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name
  );
  DELETE FROM "dbo".nn_version_feature WHERE version IN (
    -- The versions of a model that its name does not point to, other than this one.
    SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name
  );
  DELETE FROM "dbo".nn_version_input WHERE version IN (
    -- The versions of a model that its name does not point to, other than this one.
    SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name
  );
  DELETE FROM "dbo".nn_version_histogram WHERE version IN (
    -- The versions of a model that its name does not point to, other than this one.
    SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name
  );
  DELETE FROM "dbo".nn_version_score WHERE version IN (
    -- The versions of a model that its name does not point to, other than this one.
    SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name
  );
  DELETE FROM "dbo".nn_version_tensor WHERE version IN (
    -- The versions of a model that its name does not point to, other than this one.
    SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name
  );
  DELETE FROM "dbo".nn_version_epoch WHERE version IN (
    -- The versions of a model that its name does not point to, other than this one.
    SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name
  );
  DELETE FROM "dbo".nn_checkpoint WHERE version IN (
    -- The versions of a model that its name does not point to, other than this one.
    SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name
  );
  DELETE FROM "dbo".nn_version_loss WHERE version IN (
    -- The versions of a model that its name does not point to, other than this one.
    SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name
  );
  DELETE FROM "dbo".nn_held_out WHERE version IN (
    -- The versions of a model that its name does not point to, other than this one.
    SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name
  );
  DELETE FROM "dbo".nn_version WHERE version IN (
    -- The versions of a model that its name does not point to, other than this one.
    SELECT version FROM "dbo".nn_version WHERE model = @version_model AND version <> @version
    EXCEPT SELECT version FROM "dbo".nn_name
    EXCEPT SELECT previous FROM "dbo".nn_name
  );
  SELECT @version_task = task FROM "dbo".nn_version WHERE version = @version;
  IF @version_task = 'language'
  BEGIN
    SELECT * INTO #held_out_texts_kept FROM (
      SELECT shape AS nn_key, tokens AS nn_tokens FROM "dbo".nn_held_out WHERE version = @version
    ) AS given;
    SELECT @version_model = model, @version_novelty = novelty FROM "dbo".nn_version WHERE version = @version;
    SELECT * INTO #audit_thresholds_kept FROM (
      -- For the version, and for each user with a rate of their own: the score that new shapes pass so seldom that one statement in a hundred is marked.
      SELECT rated, min(score) AS threshold
      FROM (
        SELECT score, row_number() OVER (ORDER BY score DESC) AS place, count(*) OVER () AS texts FROM (
          -- The mean of a text's three worst tokens, so that one oddity in a long statement still shows, and more for a text that is mostly
          -- unknown tokens. A name is forgiven most of what it owes to being rare, or the rare names of ordinary statements would drown odd syntax.
          -- Unknown syntax is as surprising as a blind guess. One kind of value may stand for another, and a last semicolon for none, since
          -- pg_stat_statements and a log differ in those. A threshold of format 1 was set with nothing forgiven.
          SELECT nn_key, avg(CASE WHEN place <= 3 THEN bits END) + 32 * power(avg(CAST(stranger AS FLOAT)), 2) AS score,
                 min(CASE place WHEN 1 THEN token END) AS token, min(CASE place WHEN 1 THEN expected END) AS expected
          FROM (
            SELECT *, row_number() OVER (PARTITION BY nn_key ORDER BY bits DESC, pos) AS place
            FROM (
              SELECT nn_key, pos, token, expected, CASE WHEN known = CAST(1 AS BIT) OR is_alike = 1 THEN 0 ELSE 1 END AS stranger,
                     CASE WHEN is_alike = 1 THEN 0
                          WHEN @version_novelty IS NOT NULL AND token NOT IN (
                            'all', 'and', 'any', 'as', 'between', 'by', 'case', 'check', 'conflict', 'distinct', 'else',
                            'except', 'exists', 'filter', 'from', 'group', 'having', 'in', 'intersect', 'join', 'key',
                            'lateral', 'not', 'on', 'or', 'over', 'select', 'set', 'then', 'union', 'unique', 'using',
                            'values', 'when', 'where', 'with',
                            'alter', 'asc', 'begin', 'cast', 'commit', 'copy', 'create', 'cross', 'default', 'delete', 'desc', 'do', 'drop', 'end', 'execute', 'false',
                            'fetch', 'for', 'full', 'grant', 'ilike', 'inner', 'insert', 'into', 'is', 'left', 'like', 'limit', 'null', 'offset', 'order', 'outer',
                            'returning', 'revoke', 'right', 'rollback', 'table', 'to', 'true', 'truncate', 'update',
                            '(', ')', '[', ']', ',', '.', ';', '::', '*', '+', '-', '/', '%', '||', '=', '<>', '!=', '<', '<=', '>', '>=',
                            '<str>', '<num>', '<param>', '<list>', '</s>')
                          THEN "dbo".nn_clamp(-log_p - coalesce(0.8e0 * LOG(total / freq), 0), 0, 1e9)
                          WHEN known = CAST(0 AS BIT) AND blind > -log_p THEN blind ELSE -log_p END / LOG(2) AS bits
              FROM (
                SELECT *, CASE WHEN @version_novelty IS NULL THEN 0
                               WHEN token IN ('<str>', '<num>', '<param>') AND expected IN ('<str>', '<num>', '<param>') THEN 1
                               WHEN token = ';' AND lead(token) OVER (PARTITION BY nn_key ORDER BY pos) = '</s>' THEN 1
                               WHEN token = '</s>' AND (expected = ';' OR lag(token) OVER (PARTITION BY nn_key ORDER BY pos) = ';') THEN 1 ELSE 0 END AS is_alike
                FROM (
                  SELECT nn_key, scored.* FROM (SELECT * FROM #held_out_texts_kept AS held_out) AS nn_texts CROSS APPLY "dbo".nn_score_tokens(@version_model, nn_tokens) AS scored
                ) AS each_token
              ) AS scored
              CROSS JOIN (SELECT LOG(nullif(count(*), 0)) AS blind, CAST(sum(freq) AS FLOAT) AS total FROM "dbo".nn_version_label WHERE version = @version) AS vocabulary
              LEFT JOIN (SELECT label, freq FROM "dbo".nn_version_label WHERE version = @version AND id > 2) AS counts ON label COLLATE Latin1_General_BIN2 + NCHAR(1) = token COLLATE Latin1_General_BIN2 + NCHAR(1)
            ) AS surprisals
          ) AS ranked
          GROUP BY nn_key
        ) AS scores
      ) AS ranked
      CROSS JOIN (
        SELECT CAST('' AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 AS rated, @version_novelty AS novelty
        UNION ALL SELECT user_digest, novelty FROM "dbo".nn_version_user WHERE version = @version AND novelty IS NOT NULL
      ) AS rates
      WHERE place = 1 OR place * novelty <= 0.01e0 * (texts + 1)
      GROUP BY rated
    ) AS given;
    UPDATE "dbo".nn_version SET audit_threshold = coalesce((SELECT threshold FROM #audit_thresholds_kept AS calibrated WHERE rated = ''), audit_threshold) WHERE version = @version;

    UPDATE "dbo".nn_version_user SET threshold = coalesce((SELECT calibrated.threshold FROM #audit_thresholds_kept AS calibrated WHERE rated = user_digest), threshold) WHERE version = @version;

    DELETE FROM "dbo".nn_held_out WHERE version = @version;
  END;
END;
GO

CREATE PROCEDURE "dbo".nn_steps_left @version INT, @left BIGINT OUTPUT AS
BEGIN
  DECLARE
    @message NVARCHAR(2000),
    @option_steps BIGINT,
    @version_batches BIGINT,
    @version_epochs INTEGER,
    @version_prior_steps BIGINT,
    @version_steps BIGINT;
  SELECT @option_steps = CAST("dbo".nn_option_value(@version, N'steps') AS BIGINT), @version_batches = batches, @version_epochs = epochs, @version_prior_steps = prior_steps, @version_steps = steps FROM "dbo".nn_version WHERE version = @version;
  SET @left = CASE WHEN @option_steps < @version_prior_steps + CAST(@version_batches AS BIGINT) * @version_epochs THEN @option_steps
       ELSE @version_prior_steps + CAST(@version_batches AS BIGINT) * @version_epochs END - @version_steps;
END;
GO

CREATE PROCEDURE "dbo".nn_give_up @version INT, @step BIGINT AS
BEGIN
  DECLARE
    @message NVARCHAR(2000),
    @option_lr FLOAT,
    @version_model NVARCHAR(MAX),
    @version_parent INTEGER,
    @version_prior_epochs INTEGER,
    @version_steps BIGINT;
  SELECT @option_lr = CAST("dbo".nn_option_value(@version, N'lr') AS FLOAT), @version_model = model, @version_parent = parent, @version_prior_epochs = prior_epochs, @version_steps = steps FROM "dbo".nn_version WHERE version = @version;
  DECLARE @discarded INT;
  SELECT @discarded = discarded, @message = CONCAT(N'the loss diverged at step ', @step, N'. ', advice) FROM (
    -- A new run that diverges within ten seconds of steps is not worth keeping.
    SELECT discarded, CASE WHEN discarded = 1
      THEN concat('This run of model "', @version_model, '" stored nothing; try an --lr below ', @option_lr, '.')
      ELSE concat('Model "', @version_model, '" keeps its checkpoint from step ', @version_steps, '; try --resume with an --lr below ', @option_lr, '.') END AS advice
    FROM (
      SELECT CASE WHEN @version_parent <> coalesce((SELECT version FROM "dbo".nn_name WHERE model = @version_model), 0) OR sum(elapsed_ms) >= 10000 THEN 0 ELSE 1 END AS discarded
      FROM "dbo".nn_version_epoch WHERE version = @version AND epoch > @version_prior_epochs
    ) AS worth
  ) AS verdict;
  IF @discarded = 1
  BEGIN
    DELETE FROM "dbo".nn_version_option WHERE version IN (
      @version
    );
    DELETE FROM "dbo".nn_version_layer WHERE version IN (
      @version
    );
    DELETE FROM "dbo".nn_version_label WHERE version IN (
      @version
    );
    DELETE FROM "dbo".nn_version_shape WHERE version IN (
      @version
    );
    DELETE FROM "dbo".nn_version_user WHERE version IN (
      @version
    );
    DELETE FROM "dbo".nn_version_access WHERE version IN (
      @version
    );
    DELETE FROM "dbo".nn_version_feature WHERE version IN (
      @version
    );
    DELETE FROM "dbo".nn_version_input WHERE version IN (
      @version
    );
    DELETE FROM "dbo".nn_version_histogram WHERE version IN (
      @version
    );
    DELETE FROM "dbo".nn_version_score WHERE version IN (
      @version
    );
    DELETE FROM "dbo".nn_version_tensor WHERE version IN (
      @version
    );
    DELETE FROM "dbo".nn_version_epoch WHERE version IN (
      @version
    );
    DELETE FROM "dbo".nn_checkpoint WHERE version IN (
      @version
    );
    DELETE FROM "dbo".nn_version_loss WHERE version IN (
      @version
    );
    DELETE FROM "dbo".nn_held_out WHERE version IN (
      @version
    );
    DELETE FROM "dbo".nn_version WHERE version IN (
      @version
    );
    DELETE FROM "dbo".nn_name WHERE model = @version_model AND version IS NULL;
  END;
  EXEC "dbo".nn_say @message, 1;
END;
GO

-- Stores a run's version and its options, and does everything before the first step. The examples go
-- into the caller's #staged. The options are a JSON object.
CREATE PROCEDURE "dbo".nn_prepare @model NVARCHAR(MAX), @options NVARCHAR(MAX), @version INT OUTPUT AS
BEGIN
  DECLARE @title NVARCHAR(600) = (SELECT content FROM "dbo".nn_members(@options) WHERE name = 'source'), @encoding VARCHAR(20);
  CREATE TABLE #columns (name NVARCHAR(128) COLLATE Latin1_General_BIN2, type VARCHAR(20) COLLATE Latin1_General_BIN2);
  CREATE TABLE #source ([key] NVARCHAR(MAX) COLLATE Latin1_General_BIN2, ordinal BIGINT, recency INT, target_number FLOAT, target_text NVARCHAR(MAX) COLLATE Latin1_General_BIN2,
                        document NVARCHAR(MAX) COLLATE Latin1_General_BIN2, c1 NVARCHAR(MAX) COLLATE Latin1_General_BIN2, fingerprint BIGINT);
  SELECT @version = NEXT VALUE FOR "dbo".nn_version_id;
  -- A run's version, before anything is known of it.
  INSERT INTO "dbo".nn_name (model) SELECT @model WHERE NOT EXISTS (SELECT 1 FROM "dbo".nn_name WHERE model = @model);
  INSERT INTO "dbo".nn_version (version, model, origin, created_at, task, loss, epochs, examples, batches, steps, prior_steps, prior_epochs)
  VALUES (@version, @model, @version, SYSDATETIMEOFFSET(), 'classify', 'cross_entropy', 0, 0, 0, 0, 0, 0);
  INSERT INTO "dbo".nn_version_option
  SELECT @version, given.name, 0, CASE o.type WHEN 'sizes' THEN NULL WHEN 'choice' THEN LOWER(content) ELSE content END
  FROM "dbo".nn_members(@options) AS given JOIN "dbo".nn_option AS o ON o.name = given.name WHERE given.type > 0;
  INSERT INTO "dbo".nn_version_option
  SELECT @version, 'hidden', j + 1, CAST(COALESCE(value, 0) AS BIGINT) FROM "dbo".nn_cells((SELECT content FROM "dbo".nn_members(@options) WHERE name = 'hidden'))
  WHERE j < COALESCE((SELECT CAST(content AS INT) FROM "dbo".nn_members(@options) WHERE name = 'hidden_count'), j + 1);

  EXEC "dbo".nn_phase_start @version, @title;
  SELECT @encoding = encoding FROM "dbo".nn_version WHERE version = @version;
  IF @encoding = 'table'
    EXEC "dbo".nn_refuse N'a model of a table''s columns is trained with the sqlgrad command';
  IF @encoding = 'sequence'
    EXEC "dbo".nn_refuse N'the transformer does not run on SQL Server; arch must be window';
  IF @title IS NULL
  BEGIN
    EXEC "dbo".nn_phase_plan @version, @title;
    RETURN;
  END;
  EXEC "dbo".nn_phase_open @version, @title;
  EXEC "dbo".nn_read_source @version, @title;
  IF @encoding = 'window'
    EXEC "dbo".nn_phase_text @version, @title;
  ELSE
    EXEC "dbo".nn_phase_labels @version, @title;
END;
GO

-- Trains a model further, committing at each checkpoint. It answers as it did until this is done.
CREATE PROCEDURE "dbo".nn_train
  @model NVARCHAR(MAX), @source NVARCHAR(600), @input_column NVARCHAR(128) = NULL, @label_column NVARCHAR(128) = NULL,
  @epochs INT = NULL, @steps BIGINT = NULL, @batch INT = NULL, @lr FLOAT = NULL, @schedule VARCHAR(20) = NULL, @shuffle BIT = 1, @validation FLOAT = 0 AS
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
  IF @@TRANCOUNT > 0
    EXEC "dbo".nn_refuse N'nn_train commits as it goes, so call it outside a transaction';
  DECLARE @version INT = "dbo".nn_published(@model, NULL), @left BIGINT, @mean_loss FLOAT, @diverged_at BIGINT;
  DECLARE @options NVARCHAR(MAX) = CONCAT(
    N'{"resume":"true"', "dbo".nn_given('source', @source), "dbo".nn_given('new_input', @input_column), "dbo".nn_given('new_target', @label_column),
    "dbo".nn_given('more_epochs', COALESCE(@epochs, 1)), "dbo".nn_given('by_steps', CASE WHEN @epochs IS NULL AND @steps IS NOT NULL THEN 'true' END),
    "dbo".nn_given('more_steps', @steps), "dbo".nn_given('batch', @batch), "dbo".nn_given_number('lr', @lr),
    "dbo".nn_given('schedule', @schedule), "dbo".nn_given('no_shuffle', CASE @shuffle WHEN 0 THEN 'true' WHEN 1 THEN 'false' END),
    "dbo".nn_given_number('validation', @validation), N'}');
  CREATE TABLE #staged (split VARCHAR(10) COLLATE Latin1_General_BIN2, batch INT, i INT, input NVARCHAR(MAX) COLLATE Latin1_General_BIN2, targets VARCHAR(40) COLLATE Latin1_General_BIN2, PRIMARY KEY (split, batch, i));
  EXEC "dbo".nn_lease @model, 1;
  BEGIN TRY
    BEGIN TRANSACTION;
    EXEC "dbo".nn_prepare @model, @options, @version OUTPUT;
    EXEC "dbo".nn_steps_left @version, @left OUTPUT;
    COMMIT;
    WHILE @left > 0
    BEGIN
      BEGIN TRANSACTION;
      EXEC "dbo".nn_steps @version, @left, 2000, @mean_loss OUTPUT, @diverged_at OUTPUT;
      IF @diverged_at IS NOT NULL
      BEGIN
        ROLLBACK;
        EXEC "dbo".nn_give_up @version, @diverged_at;
      END;
      EXEC "dbo".nn_steps_left @version, @left OUTPUT;
      IF @left = 0 OR EXISTS (SELECT 1 FROM "dbo".nn_version WHERE version = @version AND (steps - prior_steps) % batches = 0)
        EXEC "dbo".nn_phase_epoch @version, @source;
      COMMIT;
    END;
    BEGIN TRANSACTION;
    EXEC "dbo".nn_phase_publish @version, @source;
    COMMIT;
  END TRY
  BEGIN CATCH
    IF @@TRANCOUNT > 0 ROLLBACK;
    EXEC "dbo".nn_lease @model, 0;
    THROW;
  END CATCH;
  EXEC "dbo".nn_lease @model, 0;
END;
GO

-- Publishes a model that has only its first weights.
CREATE PROCEDURE "dbo".nn_create @name NVARCHAR(MAX), @options NVARCHAR(MAX), @lr FLOAT, @seed BIGINT, @optimizer VARCHAR(20),
  @schedule VARCHAR(20), @batch INT, @activation VARCHAR(20), @weight_decay FLOAT AS
BEGIN
  DECLARE @version INT;
  SET @options = CONCAT(N'{"create":"true"', @options, "dbo".nn_given_number('lr', @lr), "dbo".nn_given('seed', @seed), "dbo".nn_given('optimizer', @optimizer),
    "dbo".nn_given('schedule', @schedule), "dbo".nn_given('batch', @batch), "dbo".nn_given('activation', @activation), "dbo".nn_given_number('weight_decay', @weight_decay), N'}');
  CREATE TABLE #staged (split VARCHAR(10) COLLATE Latin1_General_BIN2, batch INT, i INT, input NVARCHAR(MAX) COLLATE Latin1_General_BIN2, targets VARCHAR(40) COLLATE Latin1_General_BIN2, PRIMARY KEY (split, batch, i));
  EXEC "dbo".nn_check_name @name, 1;
  BEGIN TRANSACTION;
  EXEC "dbo".nn_prepare @name, @options, @version OUTPUT;
  EXEC "dbo".nn_phase_publish @version, NULL;
  COMMIT;
END;
GO

-- The sizes are a JSON array, whose last is the number of classes. They are labelled from 0 until
-- training sees other labels.
CREATE PROCEDURE "dbo".nn_create_model
  @name NVARCHAR(MAX), @input_dim INT, @layer_sizes NVARCHAR(MAX), @lr FLOAT = NULL, @seed BIGINT = 1,
  @optimizer VARCHAR(20) = 'momentum', @schedule VARCHAR(20) = 'warm', @batch INT = 64, @activation VARCHAR(20) = 'relu', @weight_decay FLOAT = 0 AS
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
  IF "dbo".nn_is_vector(@layer_sizes) = 0
    EXEC "dbo".nn_refuse N'layer_sizes is an array such as [128, 64, 10], whose last is the number of classes';
  DECLARE @classes BIGINT = (SELECT TOP (1) value FROM "dbo".nn_cells(@layer_sizes) ORDER BY j DESC);
  DECLARE @options NVARCHAR(MAX) = CONCAT("dbo".nn_given('inputs', COALESCE(@input_dim, 0)), "dbo".nn_given('classes', COALESCE(@classes, 0)),
    "dbo".nn_given('hidden', @layer_sizes), "dbo".nn_given('hidden_count', "dbo".nn_width(@layer_sizes) - 1));
  EXEC "dbo".nn_create @name, @options, @lr, @seed, @optimizer, @schedule, @batch, @activation, @weight_decay;
END;
GO

CREATE PROCEDURE "dbo".nn_create_language_model
  @name NVARCHAR(MAX), @source NVARCHAR(600), @text_column NVARCHAR(128), @context INT = NULL, @embedding INT = NULL, @hidden NVARCHAR(MAX) = NULL,
  @min_count INT = NULL, @tokenizer VARCHAR(20) = 'sql', @keep_literals BIT = 0, @lr FLOAT = NULL, @seed BIGINT = 1,
  @optimizer VARCHAR(20) = 'adam', @schedule VARCHAR(20) = 'warm', @batch INT = 64, @activation VARCHAR(20) = 'relu', @weight_decay FLOAT = 0,
  @arch VARCHAR(20) = 'window' AS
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
  IF @hidden IS NOT NULL AND "dbo".nn_is_vector(@hidden) = 0
    EXEC "dbo".nn_refuse N'hidden is an array such as [128]';
  DECLARE @options NVARCHAR(MAX) = CONCAT("dbo".nn_given('source', @source), "dbo".nn_given('text', @text_column), "dbo".nn_given('context', @context),
    "dbo".nn_given('embedding', @embedding), "dbo".nn_given('hidden', @hidden), 
    "dbo".nn_given('min_count', COALESCE(@min_count, CASE WHEN LOWER(@tokenizer) <> 'word' THEN 1 END)), "dbo".nn_given('tokenizer', @tokenizer),
    "dbo".nn_given('keep_literals', CASE @keep_literals WHEN 1 THEN 'true' END), "dbo".nn_given('arch', @arch), "dbo".nn_given('validation', 0));
  EXEC "dbo".nn_create @name, @options, @lr, @seed, @optimizer, @schedule, @batch, @activation, @weight_decay;
END;
GO

-- Format 1 had other columns. A batch that names them would not compile once they are gone, so this one is text.
DECLARE @migration NVARCHAR(MAX) = N'-- Format 1 had a column for each option and for each size of a layer. Its rows are those without an encoding.
INSERT INTO "dbo".nn_version_option (version, name, place, value)
SELECT version, name, 0, value FROM "dbo".nn_version CROSS APPLY (VALUES
  (''optimizer'', optimizer), (''schedule'', schedule), (''source'', source), (''test'', test_source), (''split_by'', split_by),
  (''lr'', CAST(CASE WHEN TRY_CAST(lr AS DECIMAL(38, 12)) = lr THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST(lr AS DECIMAL(38, 12)) AS VARCHAR(40)), ''0'', '' '')), '' '', ''0''), ''.'', '' '')), '' '', ''.'') ELSE CONVERT(VARCHAR(50), lr, 3) END AS NVARCHAR(MAX))), (''weight_decay'', CAST(CASE WHEN TRY_CAST(weight_decay AS DECIMAL(38, 12)) = weight_decay THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST(weight_decay AS DECIMAL(38, 12)) AS VARCHAR(40)), ''0'', '' '')), '' '', ''0''), ''.'', '' '')), '' '', ''.'') ELSE CONVERT(VARCHAR(50), weight_decay, 3) END AS NVARCHAR(MAX))), (''validation'', CAST(CASE WHEN TRY_CAST(validation AS DECIMAL(38, 12)) = validation THEN REPLACE(RTRIM(REPLACE(REPLACE(RTRIM(REPLACE(CAST(TRY_CAST(validation AS DECIMAL(38, 12)) AS VARCHAR(40)), ''0'', '' '')), '' '', ''0''), ''.'', '' '')), '' '', ''.'') ELSE CONVERT(VARCHAR(50), validation, 3) END AS NVARCHAR(MAX))),
  (''batch'', CAST(batch AS NVARCHAR(MAX))), (''seed'', CAST(seed AS NVARCHAR(MAX))), (''steps'', CAST(step_limit AS NVARCHAR(MAX))), (''min_count'', CAST(min_count AS NVARCHAR(MAX))),
  (''no_shuffle'', CASE WHEN shuffle = CAST(0 AS BIT) THEN ''true'' END), (''only_if_better'', CASE WHEN only_if_better = CAST(1 AS BIT) THEN ''true'' END)
) AS options (name, value)
WHERE encoding IS NULL AND value IS NOT NULL;

INSERT INTO "dbo".nn_version_option (version, name, place, value)
SELECT DISTINCT l.version, name, place, value
FROM "dbo".nn_version_layer AS l JOIN "dbo".nn_version AS v ON v.version = l.version CROSS APPLY (VALUES
  (''hidden'', 0, NULL),
  (''hidden'', CASE WHEN heads IS NULL THEN layer ELSE 1 END, CAST(CASE
    WHEN heads IS NOT NULL THEN hidden
    WHEN kind LIKE ''dense%'' AND layer < (SELECT max(layer) FROM "dbo".nn_version_layer WHERE version = l.version) THEN units END AS NVARCHAR(MAX))),
  (''activation'', 0, CASE WHEN layer <> 1 THEN NULL WHEN kind LIKE ''dense_%'' THEN replace(kind, ''dense_'', '''')
                         WHEN kind = ''dense'' AND EXISTS (SELECT 1 FROM "dbo".nn_version_layer WHERE version = l.version AND layer = 2) THEN ''none'' ELSE ''relu'' END),
  (''arch'', 0, CASE kind WHEN ''embedding'' THEN ''window'' WHEN ''sequence_embedding'' THEN ''transformer'' END),
  (''context'', 0, CAST(CASE layer WHEN 0 THEN inputs END AS NVARCHAR(MAX))),
  (''embedding'', 0, CAST(CASE layer WHEN 0 THEN units END AS NVARCHAR(MAX))),
  (''heads'', 0, CAST(heads AS NVARCHAR(MAX))),
  (''layers'', 0, CAST(CASE kind WHEN ''layer_norm'' THEN layer - 1 END AS NVARCHAR(MAX))),
  (''inputs'', 0, CAST(CASE WHEN layer = 1 AND task = ''classify'' AND target_column IS NULL THEN inputs END AS NVARCHAR(MAX)))
) AS options (name, place, value)
WHERE dimension IS NULL AND (value IS NOT NULL OR (name = ''hidden'' AND place = 0));

INSERT INTO "dbo".nn_version_layer (version, layer, kind, inputs, units, dimension, size)
SELECT version, layer, kind, inputs, units, name, amount FROM "dbo".nn_version_layer CROSS APPLY (VALUES
  (''inputs'', inputs), (''units'', units), (''tokens'', tokens), (''heads'', heads), (''head_width'', head_width), (''hidden'', hidden)
) AS sizes (name, amount)
WHERE dimension IS NULL AND amount IS NOT NULL;
DELETE FROM "dbo".nn_version_layer WHERE dimension IS NULL;

-- It read yes and no as numbers, which matters where a column had two values or was text.
UPDATE "dbo".nn_version_feature SET
  folded = CASE WHEN categories IS NOT NULL THEN "dbo".nn_folded(categories) END,
  spelling = CASE WHEN kind = ''number'' AND reason NOT LIKE ''binned%'' THEN ''boolean'' END
WHERE version IN (SELECT version FROM "dbo".nn_version WHERE encoding IS NULL);

UPDATE "dbo".nn_version_input SET role = CASE
  WHEN start = stop THEN CASE WHEN high = 0 THEN ''missing'' ELSE ''category'' END WHEN high <= 1 THEN ''bin'' WHEN high = 4 THEN ''trend'' ELSE ''element'' END
WHERE role IS NULL;

-- A digest of the columns that a version reads and gives. A scoring view suits every version with the same.
UPDATE "dbo".nn_version SET signature = digest
FROM (
  SELECT version AS signed, sum(CAST(floor(1e9 * "dbo".nn_random(0, part)) AS BIGINT)) AS digest FROM (
    SELECT version, concat(''target:'', task, '':'', target_type, CASE WHEN loss LIKE ''%interval'' THEN '':interval'' END) AS part FROM "dbo".nn_version
    UNION ALL
    SELECT version, concat(''feature:'', first, '':'', kind, '':'', width, '':'', column_name) FROM "dbo".nn_version_feature WHERE kind <> ''unused''
    UNION ALL
    SELECT version, concat(''label:'', id, '':'', label) FROM "dbo".nn_version_label
    WHERE version IN (SELECT version FROM "dbo".nn_version_label GROUP BY version HAVING count(*) <= 20)
  ) AS parts
  WHERE version IN (SELECT version FROM "dbo".nn_version WHERE encoding IS NULL)
  GROUP BY version
) AS digests
WHERE version = signed;
UPDATE "dbo".nn_version SET
  target_mean = target_center,
  tokenizer = CASE tokenizer WHEN ''word'' THEN ''word_literals'' ELSE tokenizer END, -- It folded no word.
  batches = CEILING(CAST(examples AS FLOAT) / batch),
  encoding = CASE WHEN loss = ''padded_cross_entropy'' THEN ''sequence'' WHEN task = ''language'' THEN ''window''
                  WHEN input_column IS NULL AND target_column IS NOT NULL THEN ''table'' ELSE ''vector'' END
WHERE encoding IS NULL;

ALTER TABLE "dbo".nn_version DROP COLUMN optimizer;
ALTER TABLE "dbo".nn_version DROP COLUMN schedule;
ALTER TABLE "dbo".nn_version DROP COLUMN source;
ALTER TABLE "dbo".nn_version DROP COLUMN test_source;
ALTER TABLE "dbo".nn_version DROP COLUMN split_by;
ALTER TABLE "dbo".nn_version DROP COLUMN lr;
ALTER TABLE "dbo".nn_version DROP COLUMN weight_decay;
ALTER TABLE "dbo".nn_version DROP COLUMN validation;
ALTER TABLE "dbo".nn_version DROP COLUMN batch;
ALTER TABLE "dbo".nn_version DROP COLUMN min_count;
ALTER TABLE "dbo".nn_version DROP COLUMN seed;
ALTER TABLE "dbo".nn_version DROP COLUMN step_limit;
ALTER TABLE "dbo".nn_version DROP COLUMN shuffle;
ALTER TABLE "dbo".nn_version DROP COLUMN only_if_better;
ALTER TABLE "dbo".nn_version_layer DROP COLUMN inputs;
ALTER TABLE "dbo".nn_version_layer DROP COLUMN units;
ALTER TABLE "dbo".nn_version_layer DROP COLUMN tokens;
ALTER TABLE "dbo".nn_version_layer DROP COLUMN heads;
ALTER TABLE "dbo".nn_version_layer DROP COLUMN head_width;
ALTER TABLE "dbo".nn_version_layer DROP COLUMN hidden;';
IF EXISTS (SELECT 1 FROM "dbo".nn_format WHERE format = 1)
BEGIN
  BEGIN TRANSACTION;
  EXEC (@migration);
  UPDATE "dbo".nn_format SET format = 2;
  COMMIT;
END;
GO

DELETE FROM "dbo".nn_format;
INSERT INTO "dbo".nn_format VALUES (2, N'68071706-295b-3d07-b80a-c4691d0a1493');
GO

SET NOEXEC OFF;
GO
