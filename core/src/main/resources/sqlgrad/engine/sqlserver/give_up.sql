DECLARE @discarded INT;
SELECT @discarded = discarded, @message = CONCAT(N'the loss diverged at step ', @step, N'. ', advice) FROM (
  ${train/diverged.sql}
) AS verdict;
IF @discarded = 1
BEGIN
  ${discard}
END;
EXEC ${schema}.nn_say @message, 1;
