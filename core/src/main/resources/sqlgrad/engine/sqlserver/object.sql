SELECT object_id, CAST(SCHEMA_NAME(schema_id) AS NVARCHAR(128)) AS home, CAST(name AS NVARCHAR(128)) AS name
FROM (SELECT object_id, schema_id, name FROM sys.tables UNION ALL SELECT object_id, schema_id, name FROM sys.views) AS objects
WHERE name = ${name} AND schema_id IN (${schemas})
ORDER BY CASE schema_id WHEN SCHEMA_ID() THEN 0 ELSE 1 END
