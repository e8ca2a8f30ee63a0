INSERT INTO ${table} (version, ${columns})
SELECT ${version}, ${columns} FROM ${table} WHERE version = ${parent};
