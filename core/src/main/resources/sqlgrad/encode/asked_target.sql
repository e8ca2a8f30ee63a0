(SELECT min(CASE WHEN lower(value) = lower(concat(${target_column}, '=number')) THEN 'number'
                 WHEN lower(value) = lower(concat(${target_column}, '=category')) THEN 'category' END)
 FROM ${schema}.nn_version_option WHERE version = ${version} AND name = 'kind')
