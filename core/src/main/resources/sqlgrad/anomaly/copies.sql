CAST(${schema}.nn_clamp(floor(60000e0 / ${examples}), 1, 8) AS INTEGER)
