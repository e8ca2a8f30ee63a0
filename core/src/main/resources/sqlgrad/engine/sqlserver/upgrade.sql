-- What earlier scripts made, and this one does not.
DROP PROCEDURE IF EXISTS ${schema}.nn_read_batch;
DROP PROCEDURE IF EXISTS ${schema}.nn_read_tokens;
DROP PROCEDURE IF EXISTS ${schema}.nn_vector_examples;
DROP PROCEDURE IF EXISTS ${schema}.nn_window_examples;
DROP FUNCTION IF EXISTS ${schema}.nn_loss;
DROP FUNCTION IF EXISTS ${schema}.nn_losses;
DROP FUNCTION IF EXISTS ${schema}.nn_prediction;
GO

-- They also trained classifiers without storing how their column is read.
DECLARE @version INT, @scale FLOAT;
WHILE 1 = 1
BEGIN
  SET @version = (SELECT MIN(version) FROM ${schema}.nn_version WHERE target_column IS NOT NULL AND target_type IS NULL);
  IF @version IS NULL BREAK;
  UPDATE ${schema}.nn_version SET target_type = 'varchar' WHERE version = @version;
  SET @scale = (SELECT input_scale FROM ${schema}.nn_version WHERE version = @version);
  ${vector_feature}
END;
GO
