SELECT v.version, ${store/status.sql} AS status, created_at, steps, ${train/last_step.sql} AS last_step,
       CASE WHEN ${train/is_at_end.sql} THEN TRUE ELSE FALSE END AS complete, threshold
FROM (SELECT version AS listed, state FROM ${schema}.nn_model_version WHERE model = ${model}) AS states
JOIN ${schema}.nn_version AS v ON v.version = listed
LEFT JOIN (SELECT version AS limited, value FROM ${schema}.nn_version_option WHERE name = 'steps') AS limits ON limited = listed
ORDER BY v.version DESC
