SELECT CAST('index ' + x.name AS NVARCHAR(200)) COLLATE DATABASE_DEFAULT AS attachment
FROM sys.indexes AS x
WHERE x.object_id = ${object} AND x.type > 0 AND (x.is_primary_key = 0 OR EXISTS (
  SELECT 1 FROM sys.index_columns AS part JOIN sys.columns AS c ON c.object_id = part.object_id AND c.column_id = part.column_id
  WHERE part.object_id = x.object_id AND part.index_id = x.index_id AND c.name <> COALESCE(${key}, '')))
UNION
SELECT CAST(CASE type WHEN 'TR' THEN 'trigger ' ELSE 'constraint ' END + name AS NVARCHAR(200)) COLLATE DATABASE_DEFAULT
FROM sys.objects WHERE parent_object_id = ${object} AND type IN ('C', 'D', 'F', 'TR')
UNION
SELECT 'its grants' FROM sys.database_permissions WHERE class = 1 AND major_id = ${object}
UNION
SELECT 'its comments' FROM sys.extended_properties WHERE class = 1 AND major_id = ${object}
ORDER BY 1
