-- Every new shape will be marked, so no threshold needs shapes to be held out.
(${tokenizer} = 'sql' AND ${novelty} <= ${audit/false_alarms.sql} AND ${option_validation} IS NULL AND ${option_split_by} IS NULL AND ${option_only_if_better} = FALSE
 AND NOT EXISTS (SELECT 1 FROM ${schema}.nn_version_user WHERE version = ${version} AND novelty > ${audit/false_alarms.sql}))
