-- Plans a version's next epochs, and deals a source's examples into the caller's #staged. The call
-- that was interrupted, made again, goes on from where it stopped.
CREATE PROCEDURE ${schema}.nn_prepare
  @version INT, @source NVARCHAR(600), @input_column NVARCHAR(128), @label_column NVARCHAR(128), @epochs INT,
  @batch INT, @lr FLOAT, @schedule VARCHAR(20), @shuffle BIT, @validation FLOAT
AS
BEGIN
  DECLARE @task VARCHAR(20), @tokenizer VARCHAR(20), @seed BIGINT, @again BIT, @old_batches BIGINT, @examples BIGINT, @held_out INT, @scale FLOAT;
  SELECT @task = task, @tokenizer = tokenizer, @seed = seed, @old_batches = (examples + batch - 1) / batch, @batch = COALESCE(@batch, batch),
         @input_column = COALESCE(@input_column, input_column), @label_column = COALESCE(@label_column, target_column),
         @again = CASE WHEN source = @source AND epochs = @epochs THEN 1 ELSE 0 END
  FROM ${schema}.nn_version WHERE version = @version;
  DECLARE @fault NVARCHAR(2000) = CASE
    WHEN EXISTS (SELECT 1 FROM ${schema}.nn_version WHERE version = @version AND input_column IS NULL AND target_column IS NOT NULL)
      THEN N'a model of a table''s columns is trained with the sqlgrad command'
    WHEN COALESCE(@epochs, 0) < 1 THEN N'epochs must be 1 or more'
    WHEN COALESCE(@validation, 1) >= 1 OR @validation < 0 THEN N'validation must be at least 0 and below 1'
    WHEN @input_column IS NULL OR (@task <> 'language' AND @label_column IS NULL) THEN N'name the input column and the label column' END;
  EXEC ${schema}.nn_refuse @fault;
  UPDATE ${schema}.nn_version
  SET source = @source, input_column = @input_column, target_column = @label_column, epochs = @epochs, batch = @batch, validation = @validation,
      lr = COALESCE(@lr, lr), schedule = LOWER(COALESCE(@schedule, schedule)), shuffle = @shuffle
  WHERE version = @version;
  EXEC ${schema}.nn_check_recipe @version;

  ${scratch}
  EXEC ${schema}.nn_read_records @source, @input_column, @label_column, @tokenizer;
  IF @shuffle = 1 UPDATE #record SET ordinal = NULL;
  SELECT @held_out = FLOOR(COUNT(*) * @validation + 0.5) FROM #record;
  IF @held_out > 0
    ${split}
  IF NOT EXISTS (SELECT 1 FROM #record WHERE split = 'train') SET @fault = CONCAT(@source, N' has no row to train on');
  EXEC ${schema}.nn_refuse @fault;
  IF @task = 'language'
  BEGIN
    ${remember_shapes}
    ${stage_windows}
  END
  ELSE
  BEGIN
    EXEC ${schema}.nn_fit_vectors @version;
    SELECT @scale = input_scale FROM ${schema}.nn_version WHERE version = @version;
    ${stage_vectors}
  END;
  SELECT @examples = COUNT(*) FROM #staged WHERE split = 'train';
  UPDATE ${schema}.nn_version
  SET examples = @examples,
      prior_steps = steps - CASE @again WHEN 1 THEN (steps - prior_steps) * ((@examples + @batch - 1) / @batch) / NULLIF(@old_batches, 0) ELSE 0 END,
      prior_epochs = CASE @again WHEN 1 THEN prior_epochs ELSE (SELECT COUNT(*) FROM ${schema}.nn_version_epoch WHERE version = @version) END
  WHERE version = @version;
END;
GO

-- Trains a model further, committing at each checkpoint. It answers as it did until this is done.
CREATE PROCEDURE ${schema}.nn_train
  @model NVARCHAR(MAX), @source NVARCHAR(600), @input_column NVARCHAR(128) = NULL, @label_column NVARCHAR(128) = NULL,
  @epochs INT = 1, @steps BIGINT = NULL, @batch INT = NULL, @lr FLOAT = NULL, @schedule VARCHAR(20) = NULL,
  @shuffle BIT = 1, @validation FLOAT = 0
AS
BEGIN
  ${settings}
  SET IMPLICIT_TRANSACTIONS OFF;
  IF @@TRANCOUNT > 0 EXEC ${schema}.nn_refuse N'nn_train commits as it goes, so call it outside a transaction';
  IF @steps < 0 EXEC ${schema}.nn_refuse N'steps must be 0 or more';
  DECLARE @parent INT = ${schema}.nn_published(@model, NULL), @version INT, @resumed BIT = 1, @batches BIGINT, @total BIGINT, @done BIGINT, @left BIGINT;
  DECLARE @mean_loss FLOAT, @diverged_at BIGINT, @fault NVARCHAR(2000);
  ${staged}
  EXEC ${schema}.nn_lease @model, 1;
  BEGIN TRY
    BEGIN TRANSACTION;
    SET @parent = ${schema}.nn_published(@model, NULL);
    SET @version = (
      ${unfinished});
    IF @version IS NULL
    BEGIN
      SELECT @version = NEXT VALUE FOR ${schema}.nn_version_id;
      ${fork}
      UPDATE ${schema}.nn_version SET source = NULL WHERE version = @version;
      SET @resumed = 0;
    END;
    EXEC ${schema}.nn_prepare @version, @source, @input_column, @label_column, @epochs, @batch, @lr, @schedule, @shuffle, @validation;
    COMMIT;

    SELECT @batches = (examples + batch - 1) / batch, @done = steps - prior_steps FROM ${schema}.nn_version WHERE version = @version;
    SET @total = CASE WHEN @steps < @batches * @epochs THEN @steps ELSE @batches * @epochs END;
    WHILE @done < @total
    BEGIN
      SET @left = @total - @done;
      BEGIN TRANSACTION;
      EXEC ${schema}.nn_steps @version, @left, 2000, @mean_loss OUTPUT, @diverged_at OUTPUT;
      IF @diverged_at IS NOT NULL SET @fault = CONCAT(N'the loss diverged at step ', @diverged_at, N'. Try a lower lr');
      EXEC ${schema}.nn_refuse @fault;
      SELECT @done = steps - prior_steps FROM ${schema}.nn_version WHERE version = @version;
      IF @done % @batches = 0 OR @done = @total EXEC ${schema}.nn_end_epoch @version;
      COMMIT;
    END;

    BEGIN TRANSACTION;
    EXEC ${schema}.nn_publish @model, @version;
    COMMIT;
  END TRY
  BEGIN CATCH
    IF @@TRANCOUNT > 0 ROLLBACK;
    IF @resumed = 0 AND @diverged_at IS NOT NULL EXEC ${schema}.nn_sweep @model;
    EXEC ${schema}.nn_lease @model, 0;
    THROW;
  END CATCH;
  EXEC ${schema}.nn_lease @model, 0;
END;
GO
