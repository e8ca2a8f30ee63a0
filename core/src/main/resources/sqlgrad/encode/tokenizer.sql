-- SQL, unless there are many texts and hardly any looks like it.
UPDATE ${schema}.nn_version SET tokenizer = concat(chosen, CASE WHEN chosen <> 'char' AND ${option_keep_literals} = TRUE THEN '_literals' END)
FROM (SELECT coalesce(${option_tokenizer}, CASE WHEN texts >= 20 AND 20 * statements < texts THEN 'word' ELSE 'sql' END) AS chosen FROM ${looks_like_sql} AS seen) AS choice
WHERE version = ${version};
