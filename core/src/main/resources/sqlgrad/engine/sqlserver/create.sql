-- Publishes a model that has only its first weights.
CREATE PROCEDURE ${schema}.nn_create @name NVARCHAR(MAX), @options NVARCHAR(MAX), @lr FLOAT, @seed BIGINT, @optimizer VARCHAR(20),
  @schedule VARCHAR(20), @batch INT, @activation VARCHAR(20), @weight_decay FLOAT AS
BEGIN
  DECLARE @version INT;
  SET @options = CONCAT(N'{"create":"true"', @options, ${schema}.nn_given_number('lr', @lr), ${schema}.nn_given('seed', @seed), ${schema}.nn_given('optimizer', @optimizer),
    ${schema}.nn_given('schedule', @schedule), ${schema}.nn_given('batch', @batch), ${schema}.nn_given('activation', @activation), ${schema}.nn_given_number('weight_decay', @weight_decay), N'}');
  ${engine/sqlserver/staged.sql}
  EXEC ${schema}.nn_check_name @name, 1;
  BEGIN TRANSACTION;
  EXEC ${schema}.nn_prepare @name, @options, @version OUTPUT;
  EXEC ${schema}.nn_phase_publish @version, NULL;
  COMMIT;
END;
GO

-- The sizes are a JSON array, whose last is the number of classes. They are labelled from 0 until
-- training sees other labels.
CREATE PROCEDURE ${schema}.nn_create_model
  @name NVARCHAR(MAX), @input_dim INT, @layer_sizes NVARCHAR(MAX), @lr FLOAT = NULL, @seed BIGINT = 1,
  @optimizer VARCHAR(20) = 'momentum', @schedule VARCHAR(20) = 'warm', @batch INT = 64, @activation VARCHAR(20) = 'relu', @weight_decay FLOAT = 0 AS
BEGIN
  ${settings}
  IF ${schema}.nn_is_vector(@layer_sizes) = 0
    EXEC ${schema}.nn_refuse N'layer_sizes is an array such as [128, 64, 10], whose last is the number of classes';
  DECLARE @classes BIGINT = (SELECT TOP (1) value FROM ${schema}.nn_cells(@layer_sizes) ORDER BY j DESC);
  DECLARE @options NVARCHAR(MAX) = CONCAT(${schema}.nn_given('inputs', COALESCE(@input_dim, 0)), ${schema}.nn_given('classes', COALESCE(@classes, 0)),
    ${schema}.nn_given('hidden', @layer_sizes), ${schema}.nn_given('hidden_count', ${schema}.nn_width(@layer_sizes) - 1));
  EXEC ${schema}.nn_create @name, @options, @lr, @seed, @optimizer, @schedule, @batch, @activation, @weight_decay;
END;
GO

CREATE PROCEDURE ${schema}.nn_create_language_model
  @name NVARCHAR(MAX), @source NVARCHAR(600), @text_column NVARCHAR(128), @context INT = NULL, @embedding INT = NULL, @hidden NVARCHAR(MAX) = NULL,
  @min_count INT = NULL, @tokenizer VARCHAR(20) = 'sql', @keep_literals BIT = 0, @lr FLOAT = NULL, @seed BIGINT = 1,
  @optimizer VARCHAR(20) = 'adam', @schedule VARCHAR(20) = 'warm', @batch INT = 64, @activation VARCHAR(20) = 'relu', @weight_decay FLOAT = 0,
  @arch VARCHAR(20) = 'window' AS
BEGIN
  ${settings}
  IF @hidden IS NOT NULL AND ${schema}.nn_is_vector(@hidden) = 0
    EXEC ${schema}.nn_refuse N'hidden is an array such as [128]';
  DECLARE @options NVARCHAR(MAX) = CONCAT(${schema}.nn_given('source', @source), ${schema}.nn_given('text', @text_column), ${schema}.nn_given('context', @context),
    ${schema}.nn_given('embedding', @embedding), ${schema}.nn_given('hidden', @hidden), 
    ${schema}.nn_given('min_count', COALESCE(@min_count, CASE WHEN LOWER(@tokenizer) <> 'word' THEN 1 END)), ${schema}.nn_given('tokenizer', @tokenizer),
    ${schema}.nn_given('keep_literals', CASE @keep_literals WHEN 1 THEN 'true' END), ${schema}.nn_given('arch', @arch), ${schema}.nn_given('validation', 0));
  EXEC ${schema}.nn_create @name, @options, @lr, @seed, @optimizer, @schedule, @batch, @activation, @weight_decay;
END;
GO
