${schema}.nn_checked_vector(${vector}, ${width}, ${input_scale}, concat('column "', ${input_column}, '" of ', ${title}))
