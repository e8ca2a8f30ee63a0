-- Text holds vectors if its first values are all JSON arrays of numbers.
SELECT CASE WHEN COUNT(*) = 0 THEN 'blank' WHEN COUNT(*) = SUM(${schema}.nn_is_vector(content)) THEN 'vector' ELSE 'text' END AS type
FROM (SELECT TOP (100) CAST(${column} AS NVARCHAR(MAX)) AS content FROM ${table} AS source WHERE ${column} IS NOT NULL) AS sample
