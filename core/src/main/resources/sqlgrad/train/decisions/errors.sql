-- A resumed run's options are checked here too, once its task and its classes are known.
SELECT CASE
  WHEN ${task} = 'anomaly' AND (${option_test} IS NOT NULL OR ${option_only_if_better} = TRUE)
    THEN '--test and --only-if-better need a target, and a model of anomalies has none.'
  WHEN ${option_threshold} IS NOT NULL AND (${task} <> 'classify' OR classes <> 2)
    THEN concat('--threshold is for a target of two classes', CASE ${task} WHEN 'classify' THEN concat(', and this one has ', classes) END, '.')
  WHEN ${option_interval} IS NOT NULL AND ${task} <> 'regress' THEN '--interval is for a target that is a quantity. If this one is, give --task regress.'
  WHEN ${option_interval} IS NOT NULL AND ${parent} IS NOT NULL AND ${loss} NOT LIKE '%interval'
    THEN concat('--resume cannot give model "', ${model}, '" an --interval. Start again with --replace.')
  WHEN ${held_out} < floor(0.5 + 2 / (1 - ${option_interval}))
    THEN concat('--interval ', ${option_interval}, ' needs ', CAST(floor(0.5 + 2 / (1 - ${option_interval})) AS INTEGER), ' validation rows, and there are ', ${held_out},
                '. Give more rows, or a larger --validation.')
  WHEN ${held_out} = 0 AND (${task} = 'anomaly' OR ${option_threshold} = 'f1')
    THEN concat(CASE ${task} WHEN 'anomaly' THEN '--task anomaly' ELSE '--threshold f1' END, ' needs validation rows. Give a --validation above 0.')
END AS message
FROM (SELECT count(*) AS classes FROM ${schema}.nn_version_label WHERE version = ${version}) AS labels
