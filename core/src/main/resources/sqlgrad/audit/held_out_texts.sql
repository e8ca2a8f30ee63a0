SELECT shape AS nn_key, tokens AS nn_tokens FROM ${schema}.nn_held_out WHERE version = ${version}
