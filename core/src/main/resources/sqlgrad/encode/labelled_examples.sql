-- Each record with its target, which is NULL for a label that the version does not have.
SELECT records.*, CAST(CASE WHEN ${task} <> 'classify' THEN (quantity - ${target_center}) / ${target_scale} ELSE known.id END AS REAL) AS target
FROM ${records} AS records
LEFT JOIN ${schema}.nn_version_label AS known ON known.version = ${version} AND known.label COLLATE "C" = records.answer COLLATE "C"
WHERE split <> 'train' OR known.id IS NOT NULL OR ${task} <> 'classify'
