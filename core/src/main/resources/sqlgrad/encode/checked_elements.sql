CASE WHEN ${encode/checked_vector.sql} IS NOT NULL THEN ${elements} END
