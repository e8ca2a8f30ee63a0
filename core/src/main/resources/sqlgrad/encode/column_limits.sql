SELECT 'columns' AS limited, count(*) AS amount, ${title} AS asker FROM ${schema}.nn_version_feature WHERE version = ${version}
