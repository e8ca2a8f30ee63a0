CASE WHEN f.salt IS NULL
       THEN CAST(coalesce(${schema}.nn_place(f.categories, ${text}), ${schema}.nn_read_category(${text}, f.categories, f.folded)) AS DOUBLE PRECISION)
     WHEN ${schema}.nn_is_mark(${text}) = FALSE THEN ${schema}.nn_salted(f.salt, ${schema}.nn_fold(${text})) END
