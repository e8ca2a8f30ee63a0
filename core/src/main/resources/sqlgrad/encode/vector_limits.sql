SELECT 'width' AS limited, first_width AS amount, concat('column "', column_name, '" of ', ${title}) AS asker
FROM ${first_vectors} AS widths JOIN ${schema}.nn_version_feature AS f ON f.version = ${version} AND f.feature = widths.feature
