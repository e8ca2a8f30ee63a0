SELECT attname AS name, t.typname IN ('vector', 'halfvec') AS pgvector, attcollation <> 0 AS collated, t.typname = 'money' AS money,
       CASE WHEN t.typcategory = 'N' THEN 'number'
            WHEN t.typcategory = 'B' THEN 'boolean'
            WHEN t.typcategory = 'D' AND t.typname NOT IN ('time', 'timetz') THEN 'moment'
            WHEN t.typcategory = 'S' THEN 'text'
            WHEN t.typname IN ('vector', 'halfvec') OR (t.typcategory = 'A' AND element.typcategory = 'N') THEN 'vector'
            WHEN t.typcategory IN ('A', 'C') OR t.typname IN ('json', 'jsonb', 'hstore', 'bytea') THEN 'nested'
            ELSE 'other' END AS type,
       EXISTS (SELECT FROM pg_constraint WHERE conrelid = attrelid AND contype = 'p' AND attnum = ANY (conkey)) AS key
FROM pg_attribute
JOIN pg_type AS t ON t.oid = atttypid
LEFT JOIN pg_type AS element ON element.oid = t.typelem
WHERE attrelid = ${table}::regclass AND attnum > 0 AND NOT attisdropped
ORDER BY attnum
