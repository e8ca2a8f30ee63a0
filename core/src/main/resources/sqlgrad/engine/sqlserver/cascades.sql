SELECT CAST(name AS NVARCHAR(128)) AS name, CAST(OBJECT_NAME(parent_object_id) AS NVARCHAR(128)) AS other
FROM sys.foreign_keys
WHERE referenced_object_id = ${object} AND parent_object_id <> ${object} AND delete_referential_action <> 0
