SELECT CASE
  WHEN ${option_inputs} IS NOT NULL THEN NULL
  WHEN ${option_task} = 'anomaly' THEN CASE
    WHEN o.name IN ('target', 'text', 'positive', 'threshold', 'interval', 'keep_outliers') OR scope IN ('language', 'transformer')
      THEN concat(flag, ' does not go with --task anomaly.') END
  WHEN CASE WHEN ${option_target} IS NULL THEN 0 ELSE 1 END = CASE WHEN ${option_text} IS NULL THEN 0 ELSE 1 END
    THEN 'give either --target, to predict a column, or --text, for a language model, or --task anomaly.'
  WHEN scope = 'tables' AND ${option_target} IS NULL THEN concat(flag, ' goes with --target.')
  WHEN scope = 'language' AND ${option_text} IS NULL THEN concat(flag, ' goes with --text.')
  WHEN scope = 'transformer' AND coalesce(${option_arch}, '') <> 'transformer' THEN concat(flag, ' goes with --arch transformer.')
  WHEN ${option_arch} = 'transformer' AND (
         (o.name = 'hidden' AND (SELECT max(place) FROM ${schema}.nn_version_option WHERE version = ${version} AND name = 'hidden') <> 1)
         OR ${option_activation} <> 'relu')
    THEN 'a transformer''s feed-forward layer takes one size for --hidden, and its --activation is relu.'
  WHEN coalesce(${option_embedding}, 64) % ${option_heads} > 0
    THEN concat('--heads ', ${option_heads}, ' does not divide --embedding ', coalesce(${option_embedding}, 64), '.')
END AS message
FROM ${schema}.nn_version_option AS given JOIN ${schema}.nn_option AS o ON o.name = given.name
WHERE version = ${version} AND (o.type <> 'flag' OR value = 'true')
