ln(${schema}.nn_clamp(${target_mean} / nullif(1 - ${target_mean}, 0), 1, 100))
