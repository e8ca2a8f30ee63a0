SELECT tensor, i, j, value, gradient, CASE WHEN tensor LIKE '%.weight' OR tensor LIKE '%.bias' THEN value - ${rate} * gradient END AS updated
FROM ${schema}.nn_trace(${model}, ${input}, ${label})
