EXISTS (SELECT 1 FROM ${columns} AS c WHERE name COLLATE "C" = ${target_column} COLLATE "C" AND type <> 'number')
