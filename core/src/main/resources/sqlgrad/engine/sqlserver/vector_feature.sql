DELETE FROM ${schema}.nn_version_feature WHERE version = @version;
DELETE FROM ${schema}.nn_version_input WHERE version = @version;
INSERT INTO ${schema}.nn_version_feature
SELECT @version, 1, input_column, 'vector', 'divided by its largest absolute value', 1, inputs, NULL
FROM ${schema}.nn_version AS v JOIN ${schema}.nn_version_layer AS l ON l.version = v.version WHERE v.version = @version AND layer = 1;
${vector_inputs}
