SELECT CASE WHEN EXISTS (SELECT 1 FROM ${schema}.nn_version_input WHERE version = ${version} AND role = 'linear')
              THEN concat('model "', ${model}, '" was imported, so it has no bins by which to compare its columns.')
            WHEN NOT EXISTS (SELECT 1 FROM ${schema}.nn_version_histogram WHERE version = ${version})
              THEN concat('model "', ${model}, '" has no record of the rows that it learnt from. Train it again, or further.')
            WHEN usable = 0 THEN concat(${title}, ' is empty.') END AS message, usable, 0 AS skipped
FROM (SELECT count(*) AS usable FROM ${relation} AS source) AS given
