CASE WHEN kind = 'category' THEN CASE WHEN v = 0 OR (v > 0 AND statistic IS NOT NULL AND known IS NULL) THEN 'unseen' END
     WHEN v IS NULL AND ${schema}.nn_is_mark(t) = FALSE THEN 'unreadable' END
