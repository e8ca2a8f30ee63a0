DELETE FROM ${schema}.nn_version_feature WHERE version = ${version} AND first = 0;
INSERT INTO ${schema}.nn_version_feature (version, feature, column_name, kind, reason, first, width)
SELECT ${version}, 1, ${input_column}, 'vector', 'divided by its largest absolute value', 1, 0
WHERE NOT EXISTS (SELECT 1 FROM ${schema}.nn_version_feature WHERE version = ${version});
UPDATE ${schema}.nn_version_feature SET column_name = ${input_column} WHERE version = ${version};
