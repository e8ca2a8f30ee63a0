DELETE FROM ${schema}.nn_follow WHERE model = ${model} AND after_token IN ('from', 'join', 'into', 'update');

INSERT INTO ${schema}.nn_follow
SELECT DISTINCT v.model, keyword, v.token
FROM (VALUES ('from'), ('join'), ('into'), ('update')) AS keywords (keyword), information_schema.tables AS t
JOIN ${schema}.nn_vocab AS v ON v.model = ${model} AND v.token IN (lower(t.table_name), '"' || lower(t.table_name) || '"')
WHERE t.table_schema NOT IN ('pg_catalog', 'information_schema');
