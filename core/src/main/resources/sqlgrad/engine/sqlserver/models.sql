CREATE PROCEDURE ${schema}.nn_check_name @model NVARCHAR(MAX), @is_new BIT AS
BEGIN
  DECLARE @fault NVARCHAR(2000) = CASE
    WHEN COALESCE(@model, N'') = N'' OR RIGHT(@model, 1) = N' ' OR LEN(@model) > 200
      THEN N'on SQL Server, the name of a model has from 1 to 200 characters, and no space at its end'
    WHEN @is_new = 1 AND EXISTS (SELECT 1 FROM ${schema}.nn_name WHERE model = @model)
      THEN CONCAT(N'model "', @model, N'" already exists. Choose another name, or use nn_drop_model') END;
  EXEC ${schema}.nn_refuse @fault;
END;
GO

CREATE FUNCTION ${schema}.nn_lock(@model NVARCHAR(MAX)) RETURNS NVARCHAR(255) AS
BEGIN
  RETURN CONCAT(N'sqlgrad ', OBJECT_ID(${qualifier} + N'nn_name'), N' ', @model);
END;
GO

CREATE FUNCTION ${schema}.nn_is_leased(@model NVARCHAR(MAX)) RETURNS BIT AS
BEGIN
  DECLARE @resource NVARCHAR(255) = ${schema}.nn_lock(@model);
  IF APPLOCK_MODE('public', @resource, 'Session') <> 'NoLock' RETURN 1;
  RETURN 1 - APPLOCK_TEST('public', @resource, 'Exclusive', 'Session');
END;
GO

-- One trainer at a time. The lock is the session's, so the server frees it if the trainer dies; it may
-- take a moment to notice.
CREATE PROCEDURE ${schema}.nn_lease @model NVARCHAR(MAX), @take BIT AS
BEGIN
  DECLARE @resource NVARCHAR(255) = ${schema}.nn_lock(@model), @granted INT;
  DECLARE @fault NVARCHAR(2000) = CONCAT(N'model "', @model, N'" is being trained by someone else');
  EXEC ${schema}.nn_check_name @model, 0;
  IF @take = 0
    EXEC sys.sp_releaseapplock @resource, 'Session';
  ELSE IF APPLOCK_MODE('public', @resource, 'Session') = 'NoLock' -- A call that was cancelled has kept it.
    EXEC @granted = sys.sp_getapplock @resource, 'Exclusive', 'Session', 5000;
  IF @granted < 0 EXEC ${schema}.nn_refuse @fault;
END;
GO

CREATE PROCEDURE ${schema}.nn_drop_model @model NVARCHAR(MAX) AS
BEGIN
  ${settings}
  DECLARE @version INT = ${schema}.nn_published(@model, NULL);
  EXEC ${schema}.nn_lease @model, 1;
  BEGIN TRANSACTION;
  ${store/drop.sql}
  COMMIT;
  EXEC ${schema}.nn_lease @model, 0;
END;
GO
