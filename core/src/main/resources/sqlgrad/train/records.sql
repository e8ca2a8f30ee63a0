SELECT r.*, CASE WHEN draw <= last_draw OR recency >= first_moment THEN 'validation' ELSE 'train' END AS split
FROM ${usable_rows} AS r CROSS JOIN ${cutoff} AS cutoff
