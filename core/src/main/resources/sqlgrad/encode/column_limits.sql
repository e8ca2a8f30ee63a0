SELECT 'columns' AS limited, count(*) AS amount, ${title} AS asker FROM ${schema}.nn_version_feature WHERE version = ${version}
UNION ALL
SELECT 'classes', classes, ${encode/target_title.sql} FROM ${target_profile} AS profile WHERE ${task} = 'classify'
