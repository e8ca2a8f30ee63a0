CASE WHEN ${option_no_shuffle} = FALSE THEN ${schema}.nn_random(${option_seed}, concat('deal:', key, ':', pos)) END
