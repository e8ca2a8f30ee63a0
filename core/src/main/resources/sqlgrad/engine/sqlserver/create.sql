CREATE PROCEDURE ${schema}.nn_within @limited VARCHAR(20), @amount BIGINT, @asker NVARCHAR(200) AS
BEGIN
  DECLARE @fault NVARCHAR(2000) = (
    SELECT CASE WHEN COALESCE(@amount, 0) < 1 THEN CONCAT(@asker, N' must be 1 or more')
                WHEN @amount > most THEN CONCAT(@asker, N' calls for ', @amount, N' ', things, N', and the limit is ', most) END
    FROM (VALUES
      ${limits}
    ) AS limits (name, things, most)
    WHERE name = @limited);
  EXEC ${schema}.nn_refuse @fault;
END;
GO

CREATE PROCEDURE ${schema}.nn_check_recipe @version INT AS
BEGIN
  DECLARE @fault NVARCHAR(2000), @batch INT, @values BIGINT;
  SELECT @batch = batch, @fault = CASE
    WHEN optimizer NOT IN ('sgd', 'momentum', 'adam') THEN N'optimizer must be sgd, momentum or adam'
    WHEN schedule NOT IN ('constant', 'linear', 'warm') THEN N'schedule must be constant, linear or warm'
    WHEN lr <= 0 OR lr > 1e30 THEN N'lr must be a number above 0'
    WHEN weight_decay NOT BETWEEN 0 AND 1e30 THEN N'weight_decay must be 0 or more' END
  FROM ${schema}.nn_version WHERE version = @version;
  EXEC ${schema}.nn_refuse @fault;
  EXEC ${schema}.nn_within 'batch', @batch, N'batch';
  SELECT @values = CAST(@batch AS BIGINT) * MAX(CASE WHEN inputs > units THEN inputs ELSE units END) FROM ${schema}.nn_version_layer WHERE version = @version;
  EXEC ${schema}.nn_within 'activations', @values, N'batch';
END;
GO

-- Stores a version with dense layers of some sizes, gives it its first weights and publishes it.
CREATE PROCEDURE ${schema}.nn_complete
  @name NVARCHAR(MAX), @version INT, @task VARCHAR(20), @width INT, @sizes NVARCHAR(MAX), @activation VARCHAR(20),
  @optimizer VARCHAR(20), @lr FLOAT, @schedule VARCHAR(20), @weight_decay FLOAT, @batch INT, @seed BIGINT
AS
BEGIN
  DECLARE @fault NVARCHAR(2000) = CASE
    WHEN COALESCE(@activation, '') NOT IN ('relu', 'tanh', 'sigmoid', 'none') THEN N'activation must be relu, tanh, sigmoid or none' END;
  EXEC ${schema}.nn_check_name @name, 1;
  EXEC ${schema}.nn_refuse @fault;
  DECLARE @depth INT, @least BIGINT, @most BIGINT, @parameters BIGINT;
  SELECT @depth = COUNT(*), @least = MIN(COALESCE(value, 0)), @most = MAX(COALESCE(value, 0)) FROM ${schema}.nn_cells(@sizes);
  EXEC ${schema}.nn_within 'width', @least, N'a layer''s size';
  EXEC ${schema}.nn_within 'width', @most, N'a layer''s size';
  SET @most = CASE WHEN @depth > 1 THEN @depth - 1 ELSE 1 END;
  EXEC ${schema}.nn_within 'layers', @most, N'the list of sizes';

  INSERT INTO ${schema}.nn_name (model) VALUES (@name);
  INSERT INTO ${schema}.nn_version (version, model, origin, created_at, task, loss, optimizer, lr, schedule, weight_decay, batch, epochs, seed,
                                    shuffle, examples, steps, prior_steps, prior_epochs)
  VALUES (@version, @name, @version, SYSDATETIMEOFFSET(), @task, 'cross_entropy', LOWER(@optimizer),
          COALESCE(@lr, CASE LOWER(@optimizer) WHEN 'sgd' THEN 0.2 WHEN 'momentum' THEN 0.1 ELSE 0.005 END),
          LOWER(@schedule), @weight_decay, @batch, 0, @seed, 1, 0, 0, 0, 0);
  INSERT INTO ${schema}.nn_version_layer (version, layer, kind, inputs, units)
  SELECT @version, j + 1, CASE WHEN j + 1 < @depth AND @activation <> 'none' THEN 'dense_' + LOWER(@activation) ELSE 'dense' END,
         COALESCE(LAG(value) OVER (ORDER BY j), @width), value
  FROM ${schema}.nn_cells(@sizes);
  EXEC ${schema}.nn_check_recipe @version;
  SELECT @parameters = SUM(CAST(height AS BIGINT) * width) FROM ${schema}.nn_version_parameter WHERE version = @version;
  EXEC ${schema}.nn_within 'parameters', @parameters, N'the model';

  ${initialise}
  EXEC ${schema}.nn_publish @name, @version;
END;
GO

-- The sizes are a JSON array, whose last is the number of classes. They are labelled from 0 until
-- training sees other labels.
CREATE PROCEDURE ${schema}.nn_create_model
  @name NVARCHAR(MAX), @input_dim INT, @layer_sizes NVARCHAR(MAX), @lr FLOAT = NULL, @seed BIGINT = 1,
  @optimizer VARCHAR(20) = 'momentum', @schedule VARCHAR(20) = 'warm', @batch INT = 64,
  @activation VARCHAR(20) = 'relu', @weight_decay FLOAT = 0
AS
BEGIN
  ${settings}
  DECLARE @version INT, @classes BIGINT;
  IF ISJSON(@layer_sizes) = 1 SET @classes = (SELECT TOP (1) value FROM ${schema}.nn_cells(@layer_sizes) ORDER BY j DESC);
  IF COALESCE(@classes, 0) < 2
    EXEC ${schema}.nn_refuse N'layer_sizes is an array such as [128, 64, 10], whose last is the number of classes: 2 or more';
  EXEC ${schema}.nn_within 'classes', @classes, N'the last of layer_sizes';
  EXEC ${schema}.nn_within 'width', @input_dim, N'input_dim';
  SELECT @version = NEXT VALUE FOR ${schema}.nn_version_id;
  BEGIN TRANSACTION;
  INSERT INTO ${schema}.nn_version_label SELECT @version, n, n, 0 FROM ${schema}.nn_series WHERE n < @classes;
  EXEC ${schema}.nn_complete @name, @version, 'classify', @input_dim, @layer_sizes, @activation, @optimizer, @lr, @schedule, @weight_decay, @batch, @seed;
  COMMIT;
END;
GO

CREATE PROCEDURE ${schema}.nn_create_language_model
  @name NVARCHAR(MAX), @source NVARCHAR(600), @text_column NVARCHAR(128), @context INT = 8, @embedding INT = 32,
  @hidden NVARCHAR(MAX) = N'[128]', @min_count INT = 1, @tokenizer VARCHAR(20) = 'sql', @keep_literals BIT = 0,
  @lr FLOAT = NULL, @seed BIGINT = 1, @optimizer VARCHAR(20) = 'adam', @schedule VARCHAR(20) = 'warm',
  @batch INT = 64, @activation VARCHAR(20) = 'relu', @weight_decay FLOAT = 0, @arch VARCHAR(20) = 'window'
AS
BEGIN
  ${settings}
  DECLARE @version INT, @tokens INT, @width BIGINT = CAST(@context AS BIGINT) * @embedding, @fault NVARCHAR(2000) = CASE
    WHEN @arch <> 'window' THEN N'the transformer does not run on SQL Server; arch must be window'
    WHEN COALESCE(@tokenizer, '') NOT IN ('sql', 'word', 'char') THEN N'tokenizer must be sql, word or char'
    WHEN COALESCE(@min_count, 0) < 1 THEN N'min_count must be 1 or more'
    WHEN COALESCE(ISJSON(@hidden), 0) = 0 THEN N'hidden is an array such as [128]' END;
  EXEC ${schema}.nn_refuse @fault;
  EXEC ${schema}.nn_within 'context', @context, N'context';
  EXEC ${schema}.nn_within 'width', @width, N'context times embedding';
  SET @tokenizer = CASE WHEN @tokenizer = 'sql' AND @keep_literals = 1 THEN 'sql_literals' ELSE LOWER(@tokenizer) END;

  ${scratch}
  EXEC ${schema}.nn_read_records @source, @text_column, NULL, @tokenizer;

  SELECT @version = NEXT VALUE FOR ${schema}.nn_version_id;
  BEGIN TRANSACTION;
  ${count_tokens}
  SELECT @tokens = COUNT(*) FROM ${schema}.nn_version_label WHERE version = @version;
  EXEC ${schema}.nn_within 'vocabulary', @tokens, N'this min_count';

  INSERT INTO ${schema}.nn_version_layer (version, layer, kind, inputs, units, tokens) VALUES (@version, 0, 'embedding', @context, @embedding, @tokens);
  SET @hidden = REPLACE(REPLACE(REPLACE(@hidden, N' ', N''), N']', CONCAT(N',', @tokens, N']')), N'[,', N'[');
  EXEC ${schema}.nn_complete @name, @version, 'language', @width, @hidden, @activation, @optimizer, @lr, @schedule, @weight_decay, @batch, @seed;
  UPDATE ${schema}.nn_version SET input_column = @text_column, tokenizer = @tokenizer, min_count = @min_count WHERE version = @version;
  COMMIT;
END;
GO
