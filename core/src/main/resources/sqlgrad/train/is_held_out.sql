(split_draw <= last_draw OR recency >= first_moment)
