DECLARE @comment NVARCHAR(3750) = ${comment}, @home NVARCHAR(128), @name NVARCHAR(128);
SELECT @home = SCHEMA_NAME(schema_id), @name = name FROM sys.views WHERE object_id = ${object};
IF EXISTS (SELECT 1 FROM sys.extended_properties WHERE class = 1 AND major_id = ${object} AND minor_id = 0 AND name = 'MS_Description')
  EXEC sys.sp_dropextendedproperty 'MS_Description', 'SCHEMA', @home, 'VIEW', @name;
EXEC sys.sp_addextendedproperty 'MS_Description', @comment, 'SCHEMA', @home, 'VIEW', @name;
