-- SQL, which folds secrets away, unless there are many texts and hardly any looks like it.
UPDATE ${schema}.nn_version SET tokenizer = CASE
  WHEN coalesce(${option_tokenizer}, guess) = 'sql' AND ${option_keep_literals} = TRUE THEN 'sql_literals'
  ELSE coalesce(${option_tokenizer}, guess) END
FROM (SELECT CASE WHEN texts >= 20 AND 20 * statements < texts THEN 'word' ELSE 'sql' END AS guess FROM ${looks_like_sql} AS seen) AS guessed
WHERE version = ${version};
