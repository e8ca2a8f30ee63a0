EXISTS (SELECT 1 FROM ${schema}.nn_version_feature JOIN ${columns} AS c ON name = column_name
        WHERE version = ${version} AND kind NOT IN ('unused', 'vector', 'category', 'text') AND type = 'text')
