-- What the options alone say of how a row becomes an example.
UPDATE ${schema}.nn_version SET
  task = CASE WHEN ${option_text} IS NOT NULL THEN 'language' WHEN ${option_task} = 'anomaly' THEN 'anomaly' WHEN ${option_classes} = 1 THEN 'regress' ELSE task END,
  target_mean = CASE WHEN ${option_classes} = 1 THEN 0 END, target_center = CASE WHEN ${option_classes} = 1 THEN 0 END, target_scale = CASE WHEN ${option_classes} = 1 THEN 1 END,
  encoding = CASE WHEN ${option_arch} = 'transformer' THEN 'sequence' WHEN ${option_arch} = 'window' THEN 'window'
                  WHEN ${option_inputs} IS NOT NULL THEN 'vector' ELSE 'table' END,
  input_scale = CASE WHEN ${option_inputs} IS NOT NULL THEN 1 END
WHERE version = ${version};
INSERT INTO ${schema}.nn_version_label (version, id, label, freq)
SELECT ${version}, id, CAST(id AS VARCHAR), 0 FROM (SELECT coalesce(nullif(${option_classes}, 1), 0) - 1 AS last_id) AS classes
CROSS JOIN LATERAL generate_series(0, last_id) AS ids (id);
