floor(1e10 * ${schema}.nn_random(${salt}, ${text}))
