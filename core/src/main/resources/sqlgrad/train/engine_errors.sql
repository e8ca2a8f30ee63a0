SELECT concat(asked, ' is not available on ', ${engine}, '. Train such a model on DuckDB or PostgreSQL.') AS message
FROM (SELECT CASE WHEN ${option_optimizer} = 'centred_adam' THEN '--optimizer centred_adam'
                  WHEN ${option_token_boost} > 1 THEN concat('--optimizer ', ${option_optimizer}, ' for a language model')
                  WHEN ${task} = 'anomaly' THEN '--task anomaly' WHEN ${option_interval} IS NOT NULL THEN '--interval'
                  WHEN ${option_negatives} > 0 THEN '--negatives' WHEN ${option_workers} IS NOT NULL THEN '--workers' END AS asked) AS options
WHERE asked IS NOT NULL AND ${complete} = FALSE
