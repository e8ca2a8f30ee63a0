-- Stores a run's version and its options, and does everything before the first step. The examples go
-- into the caller's #staged. The options are a JSON object.
CREATE PROCEDURE ${schema}.nn_prepare @model NVARCHAR(MAX), @options NVARCHAR(MAX), @version INT OUTPUT AS
BEGIN
  DECLARE @title NVARCHAR(600) = (SELECT content FROM ${schema}.nn_members(@options) WHERE name = 'source'), @encoding VARCHAR(20);
  CREATE TABLE #columns (name NVARCHAR(128) ${binary}, type VARCHAR(20) ${binary});
  CREATE TABLE #source (key NVARCHAR(MAX) ${binary}, ordinal BIGINT, recency INT, target_number FLOAT, target_text NVARCHAR(MAX) ${binary},
                        document NVARCHAR(MAX) ${binary}, c1 NVARCHAR(MAX) ${binary}, fingerprint BIGINT);
  SELECT @version = NEXT VALUE FOR ${schema}.nn_version_id;
  ${train/begin.sql}
  INSERT INTO ${schema}.nn_version_option
  SELECT @version, given.name, 0, CASE o.type WHEN 'sizes' THEN NULL WHEN 'choice' THEN LOWER(content) ELSE content END
  FROM ${schema}.nn_members(@options) AS given JOIN ${schema}.nn_option AS o ON o.name = given.name WHERE given.type > 0;
  INSERT INTO ${schema}.nn_version_option
  SELECT @version, 'hidden', j + 1, CAST(COALESCE(value, 0) AS BIGINT) FROM ${schema}.nn_cells((SELECT content FROM ${schema}.nn_members(@options) WHERE name = 'hidden'))
  WHERE j < COALESCE((SELECT CAST(content AS INT) FROM ${schema}.nn_members(@options) WHERE name = 'hidden_count'), j + 1);

  EXEC ${schema}.nn_phase_start @version, @title;
  SELECT @encoding = encoding FROM ${schema}.nn_version WHERE version = @version;
  IF @encoding = 'table'
    EXEC ${schema}.nn_refuse N'a model of a table''s columns is trained with the sqlgrad command';
  IF @encoding = 'sequence'
    EXEC ${schema}.nn_refuse N'the transformer does not run on SQL Server; arch must be window';
  IF @title IS NULL
  BEGIN
    EXEC ${schema}.nn_phase_plan @version, @title;
    RETURN;
  END;
  EXEC ${schema}.nn_phase_open @version, @title;
  EXEC ${schema}.nn_read_source @version, @title;
  IF @encoding = 'window'
    EXEC ${schema}.nn_phase_text @version, @title;
  ELSE
    EXEC ${schema}.nn_phase_labels @version, @title;
END;
GO

-- Trains a model further, committing at each checkpoint. It answers as it did until this is done.
CREATE PROCEDURE ${schema}.nn_train
  @model NVARCHAR(MAX), @source NVARCHAR(600), @input_column NVARCHAR(128) = NULL, @label_column NVARCHAR(128) = NULL,
  @epochs INT = NULL, @steps BIGINT = NULL, @batch INT = NULL, @lr FLOAT = NULL, @schedule VARCHAR(20) = NULL, @shuffle BIT = 1, @validation FLOAT = 0 AS
BEGIN
  ${settings}
  SET IMPLICIT_TRANSACTIONS OFF;
  IF @@TRANCOUNT > 0
    EXEC ${schema}.nn_refuse N'nn_train commits as it goes, so call it outside a transaction';
  DECLARE @version INT = ${schema}.nn_published(@model, NULL), @left BIGINT, @mean_loss FLOAT, @diverged_at BIGINT;
  DECLARE @options NVARCHAR(MAX) = CONCAT(
    N'{"resume":"true"', ${schema}.nn_given('source', @source), ${schema}.nn_given('new_input', @input_column), ${schema}.nn_given('new_target', @label_column),
    ${schema}.nn_given('more_epochs', COALESCE(@epochs, 1)), ${schema}.nn_given('by_steps', CASE WHEN @epochs IS NULL AND @steps IS NOT NULL THEN 'true' END),
    ${schema}.nn_given('more_steps', @steps), ${schema}.nn_given('batch', @batch), ${schema}.nn_given_number('lr', @lr),
    ${schema}.nn_given('schedule', @schedule), ${schema}.nn_given('no_shuffle', CASE @shuffle WHEN 0 THEN 'true' WHEN 1 THEN 'false' END),
    ${schema}.nn_given_number('validation', @validation), N'}');
  ${engine/sqlserver/staged.sql}
  EXEC ${schema}.nn_lease @model, 1;
  BEGIN TRY
    BEGIN TRANSACTION;
    EXEC ${schema}.nn_prepare @model, @options, @version OUTPUT;
    EXEC ${schema}.nn_steps_left @version, @left OUTPUT;
    COMMIT;
    WHILE @left > 0
    BEGIN
      BEGIN TRANSACTION;
      EXEC ${schema}.nn_steps @version, @left, ${millis}, @mean_loss OUTPUT, @diverged_at OUTPUT;
      IF @diverged_at IS NOT NULL
      BEGIN
        ROLLBACK;
        EXEC ${schema}.nn_give_up @version, @diverged_at;
      END;
      EXEC ${schema}.nn_steps_left @version, @left OUTPUT;
      IF @left = 0 OR EXISTS (SELECT 1 FROM ${schema}.nn_version WHERE version = @version AND (steps - prior_steps) % batches = 0)
        EXEC ${schema}.nn_phase_epoch @version, @source;
      COMMIT;
    END;
    BEGIN TRANSACTION;
    EXEC ${schema}.nn_phase_publish @version, @source;
    COMMIT;
  END TRY
  BEGIN CATCH
    IF @@TRANCOUNT > 0 ROLLBACK;
    EXEC ${schema}.nn_lease @model, 0;
    THROW;
  END CATCH;
  EXEC ${schema}.nn_lease @model, 0;
END;
GO
