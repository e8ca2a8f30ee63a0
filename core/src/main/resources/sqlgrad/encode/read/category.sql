coalesce(${schema}.nn_place(${categories}, ${trimmed}), ${schema}.nn_alike(${folded}, nullif(${schema}.nn_fold(${text}), '')),
         CASE WHEN NOT ${schema}.nn_is_mark(${text}) THEN 0 END)
