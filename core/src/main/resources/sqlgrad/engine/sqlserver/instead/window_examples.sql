SELECT key, ordinal, split, pos, input, CONCAT('[', id, ']') AS targets
FROM ${records} AS records CROSS APPLY ${schema}.nn_windows(${version}, content)
