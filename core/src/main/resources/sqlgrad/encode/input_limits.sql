SELECT 'width' AS limited, count(*) AS amount, ${title} AS asker FROM ${schema}.nn_version_input WHERE version = ${version}
