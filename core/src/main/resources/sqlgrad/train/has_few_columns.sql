(SELECT sum(CASE kind WHEN 'vector' THEN 3 ELSE 1 END) FROM ${schema}.nn_version_feature JOIN ${columns} AS c ON name = column_name
 WHERE version = ${version} AND is_key = FALSE AND lower(name) <> 'id') < 3
