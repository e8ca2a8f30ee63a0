SELECT shape, string_agg(DISTINCT who, ', ' ORDER BY who) AS users FROM runs GROUP BY shape
