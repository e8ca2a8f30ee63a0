DELETE FROM ${schema}.nn_version_option WHERE version = ${parent} AND name = 'threshold';
INSERT INTO ${schema}.nn_version_option (version, name, place, value) VALUES (${parent}, 'threshold', 0, ${option_threshold});
