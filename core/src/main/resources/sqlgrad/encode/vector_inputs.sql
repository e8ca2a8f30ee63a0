-- A vector's elements over its scale, after any other inputs. They have room to grow a millionfold.
INSERT INTO ${schema}.nn_version_input (version, j, feature, raw, start, stop, low, high, blank, typical, role)
SELECT version, (SELECT count(*) FROM ${schema}.nn_version_input WHERE version = ${version}) + row_number() OVER (ORDER BY first, k) - 1, f.feature, first + k,
       -1048576 * scale, 1048576 * scale, -1048576, 1048576, 0, 0, 'element'
FROM ${schema}.nn_version_feature AS f JOIN ${vector_profile} AS p ON p.feature = f.feature
CROSS JOIN LATERAL generate_series(0, width - 1) AS elements (k)
WHERE version = ${version};
