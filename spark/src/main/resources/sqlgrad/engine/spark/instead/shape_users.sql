SELECT shape, nullif(array_join(sort_array(collect_set(who)), ', '), '') AS users FROM runs GROUP BY shape
