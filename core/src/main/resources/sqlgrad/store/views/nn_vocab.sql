SELECT n.model, id AS token_id, label AS token, freq
FROM ${schema}.nn_name AS n
JOIN ${schema}.nn_version AS v ON v.version = n.version
JOIN ${schema}.nn_version_label AS l ON l.version = n.version
WHERE task = 'language'
