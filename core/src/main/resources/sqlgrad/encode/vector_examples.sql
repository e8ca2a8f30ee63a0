SELECT key, ordinal, split, 1 AS pos, ${targets} AS targets,
       ${schema}.nn_checked_vector(${vector}, ${width}, ${input_scale}, concat('column "', ${input_column}, '" of ', ${title})) AS input
FROM (
  ${encode/labelled_examples.sql}
) AS labelled
