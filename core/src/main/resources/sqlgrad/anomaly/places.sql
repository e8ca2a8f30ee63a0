SELECT feature, column_name, first, kind, CAST(row_number() OVER (ORDER BY first ASC) AS INTEGER) AS place
FROM ${schema}.nn_version_feature WHERE version = ${version} AND kind NOT IN ('unused', 'vector')
