INSERT INTO ${schema}.nn_version_input (version, j, feature, raw, start, stop, low, high, blank, typical, role)
SELECT ${version}, j, feature, raw, start, stop, low, high, blank, 0, role FROM ${inputs} AS fitted;
