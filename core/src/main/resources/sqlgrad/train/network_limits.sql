SELECT 'vocabulary' AS limited, count(*) AS amount, concat('--min-count ', ${option_min_count}) AS asker
FROM ${schema}.nn_version_label WHERE version = ${version} AND ${task} = 'language'
UNION ALL
SELECT 'width', size, CASE dimension WHEN 'inputs' THEN '--context times --embedding' ELSE '--embedding' END
FROM ${schema}.nn_version_layer WHERE version = ${version} AND layer = 1 AND dimension IN ('inputs', 'hidden') AND ${task} = 'language'
UNION ALL
SELECT 'parameters', sum(CAST(height AS BIGINT) * width), concat('model "', ${model}, '"') FROM ${schema}.nn_version_parameter WHERE version = ${version}
UNION ALL
-- A distributed batch is worked on in blocks, and a transformer has a row for each token.
SELECT 'activations',
       CAST(CASE WHEN ${distributed} = TRUE AND ${option_batch} > ${block_rows} THEN ${block_rows} ELSE ${option_batch} END AS BIGINT)
         * max(CASE dimension WHEN 'heads' THEN size * ${option_context} ELSE size END) * CASE ${encoding} WHEN 'sequence' THEN ${option_context} ELSE 1 END,
       concat('--batch ', ${option_batch})
FROM ${schema}.nn_version_layer WHERE version = ${version}
