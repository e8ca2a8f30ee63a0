SELECT CAST(SCHEMA_NAME(schema_id) AS NVARCHAR(128)) AS schema_name, CAST(v.name AS NVARCHAR(128)) AS name, CAST(p.value AS NVARCHAR(4000)) AS comment
FROM sys.views AS v JOIN sys.extended_properties AS p ON p.class = 1 AND p.major_id = v.object_id AND p.minor_id = 0
WHERE p.name = 'MS_Description'
