-- One trainer at a time. The lock is the session's, so the server frees it if the trainer dies.
CREATE PROCEDURE ${schema}.nn_lease @model NVARCHAR(MAX), @take BIT AS
BEGIN
  DECLARE @resource NVARCHAR(255) = CONCAT(N'sqlgrad ', OBJECT_ID(${qualifier} + N'nn_name'), N' ', @model), @granted INT;
  DECLARE @fault NVARCHAR(2000) = CONCAT(N'model "', @model, N'" is being trained by someone else');
  IF @take = 0
    EXEC sp_releaseapplock @resource, 'Session';
  ELSE IF APPLOCK_MODE('public', @resource, 'Session') = 'NoLock' -- A call that was cancelled has kept it.
    EXEC @granted = sp_getapplock @resource, 'Exclusive', 'Session', 0;
  IF @granted < 0 EXEC ${schema}.nn_refuse @fault;
END;
GO

-- Deletes a model's unfinished version, and a name that points to nothing.
CREATE PROCEDURE ${schema}.nn_sweep @model NVARCHAR(MAX) AS
BEGIN
  ${sweep}
END;
GO

CREATE PROCEDURE ${schema}.nn_publish @model NVARCHAR(MAX), @version INT AS
BEGIN
  INSERT INTO ${schema}.nn_version_tensor SELECT * FROM ${schema}.nn_checkpoint WHERE version = @version;
  DELETE FROM ${schema}.nn_checkpoint WHERE version = @version;
  UPDATE ${schema}.nn_name SET previous = version, version = @version WHERE model = @model;
  EXEC ${schema}.nn_sweep @model;
END;
GO

CREATE PROCEDURE ${schema}.nn_drop_model @model NVARCHAR(MAX) AS
BEGIN
  SET NOCOUNT ON;
  SET XACT_ABORT ON;
  DECLARE @version INT = ${schema}.nn_published(@model, NULL);
  EXEC ${schema}.nn_lease @model, 1;
  BEGIN TRANSACTION;
  ${drop}
  EXEC ${schema}.nn_sweep @model;
  COMMIT;
  EXEC ${schema}.nn_lease @model, 0;
END;
GO
