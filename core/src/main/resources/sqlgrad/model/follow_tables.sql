DELETE FROM ${schema}.nn_follow WHERE model = ${model} AND after_token IN ('from', 'join', 'into', 'update');

INSERT INTO ${schema}.nn_follow
SELECT ${model}, keyword, token
FROM (VALUES ('from'), ('join'), ('into'), ('update')) AS keywords (keyword), (VALUES ${tables}) AS tables (token);
