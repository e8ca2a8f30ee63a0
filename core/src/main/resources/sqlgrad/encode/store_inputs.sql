INSERT INTO ${schema}.nn_version_input (version, j, feature, raw, start, stop, low, high, blank, typical)
SELECT ${version}, j, feature, raw, start, stop, low, high, blank, 0 FROM ${inputs} AS fitted;
