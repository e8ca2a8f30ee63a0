-- A resumed run may repeat an option that shaped its parent, and cannot change it.
SELECT concat('--resume cannot give model "', ${model}, '" another ', flag, '. Leave that out, or start again with --replace.') AS message
FROM ${schema}.nn_option JOIN (
  SELECT name AS changed FROM ${schema}.nn_version_option
  WHERE version IN (${version}, ${parent})
    AND name IN (SELECT name FROM ${schema}.nn_version_option WHERE version = ${version}) AND name IN (SELECT name FROM ${schema}.nn_option WHERE resume = 'fixed')
  GROUP BY name, place, value HAVING count(*) = 1
  UNION ALL
  SELECT changed ${binary} FROM ${schema}.nn_version CROSS JOIN LATERAL (VALUES
    (CASE WHEN ${option_text} IS NOT NULL AND task <> 'language' THEN 'text' END),
    (CASE WHEN lower(${option_target}) <> lower(coalesce(target_column, CASE task WHEN 'language' THEN '' END)) THEN 'target' END),
    (CASE WHEN ${option_task} <> task THEN 'task' END),
    (CASE WHEN ${option_positive} <> coalesce(positive, '') THEN 'positive' END),
    (CASE WHEN ${option_tokenizer} <> replace(coalesce(tokenizer, ''), '_literals', '') THEN 'tokenizer' END),
    (CASE WHEN ${option_keep_literals} = TRUE AND coalesce(tokenizer, 'sql') IN ('sql', 'word') THEN 'keep_literals' END)
  ) AS changes (changed)
  WHERE version = ${parent}
  UNION ALL
  SELECT given.name FROM ${schema}.nn_version_option AS given
  JOIN ${schema}.nn_version_feature AS f ON f.version = ${parent} AND kind <> 'unused'
  WHERE given.version = ${version} AND given.place = 0 AND given.name = CASE
    WHEN lower(column_name) IN (SELECT lower(value) FROM ${schema}.nn_version_option WHERE version = ${version} AND name = given.name) THEN 'exclude'
    ELSE 'features' END
) AS conflicts ON changed = name
UNION ALL
SELECT CASE
  WHEN origin <> (SELECT origin FROM ${schema}.nn_version WHERE version = ${store/published.sql}) AND ${option_more_epochs} IS NOT NULL
    THEN concat('a run that was to replace model "', ${model}, '" was interrupted. Finish it with --resume.')
  WHEN encoding = 'table' AND ${option_new_input} IS NOT NULL THEN 'this model finds its own columns, so name no input column.'
  WHEN encoding = 'vector' AND (coalesce(input_column, ${option_new_input}) IS NULL OR coalesce(target_column, ${option_new_target}, CASE weights_from WHEN 'onnx' THEN '' END) IS NULL)
    THEN concat('model "', ${model}, '" has not been trained, so it knows no columns. Give nn_train the input column and the label column.')
END
FROM ${schema}.nn_version WHERE version = ${parent}
