-- Only db_owner may list what a view depends on. So this tries deleting the rows, and takes that back.
DECLARE @lost BIGINT = 0;
IF OBJECT_ID(${name}, 'V') IS NOT NULL OR LEFT(${name}, 1) = '('
BEGIN
  SET @lost = (SELECT COUNT_BIG(*) FROM ${source});
  SAVE TRANSACTION nn_trial;
  DELETE FROM ${table};
  SET @lost = @lost - (SELECT COUNT_BIG(*) FROM ${source});
  ROLLBACK TRANSACTION nn_trial;
END;
SELECT @lost AS lost
