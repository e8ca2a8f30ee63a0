SELECT c.name, c.column_id
FROM sys.indexes AS x
JOIN sys.index_columns AS part ON part.object_id = x.object_id AND part.index_id = x.index_id
JOIN sys.columns AS c ON c.object_id = x.object_id AND c.column_id = part.column_id
WHERE x.object_id = ${object} AND x.is_primary_key = 1
