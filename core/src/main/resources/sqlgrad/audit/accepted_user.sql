${schema}.nn_sha256(concat(shape, ' ', who))
