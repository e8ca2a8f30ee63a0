SELECT limited, CAST(CASE WHEN limited IS NOT NULL THEN value END AS BIGINT) AS amount, flag AS asker
FROM ${schema}.nn_version_option AS given JOIN ${schema}.nn_option AS o ON o.name = given.name
WHERE version = ${version} AND limited IS NOT NULL
UNION ALL
SELECT 'layers', max(place), '--hidden' FROM ${schema}.nn_version_option WHERE version = ${version} AND name = 'hidden'
UNION ALL
SELECT CASE WHEN ${distributed} = TRUE THEN 'distributed_batch' ELSE 'batch' END, ${option_batch}, '--batch'
