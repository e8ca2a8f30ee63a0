-- A vector's elements over its scale, after any other inputs. They have room to grow a millionfold.
INSERT INTO ${schema}.nn_version_input
SELECT version, (SELECT count(*) FROM ${schema}.nn_version_input WHERE version = ${version}) + k, feature, first + k,
       -1048576 * ${scale}, 1048576 * ${scale}, -1048576, 1048576, 0, 0
FROM ${schema}.nn_version_feature CROSS JOIN LATERAL generate_series(0, width - 1) AS elements (k)
WHERE version = ${version} AND feature = ${feature};
