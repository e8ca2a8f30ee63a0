-- Whether a column of numbers turned out to hold categories, which are read from their text.
EXISTS (SELECT 1 FROM ${schema}.nn_version_feature JOIN ${columns} AS c ON number = feature WHERE version = ${version} AND kind = 'category' AND type = 'number')
