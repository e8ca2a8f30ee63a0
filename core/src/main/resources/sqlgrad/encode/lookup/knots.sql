SELECT raw, array_agg(start ORDER BY j ASC) || ARRAY[max(stop)] AS knots FROM ${schema}.nn_version_input WHERE version = ${version} AND role = 'bin' GROUP BY raw
