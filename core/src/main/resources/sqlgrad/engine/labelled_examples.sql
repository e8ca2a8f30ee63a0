-- The target is NULL where training never saw the label.
SELECT key, ordinal, split, 1 AS pos, ${input} AS input, ${targets} AS targets
FROM ${records} AS records
LEFT JOIN ${schema}.nn_version_label AS known ON known.version = ${version} AND known.label COLLATE "C" = records.answer COLLATE "C"
