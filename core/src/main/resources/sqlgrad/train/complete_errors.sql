SELECT CASE WHEN ${train/is_same_source.sql} THEN NULL ELSE
  ${train/ask_for_more.sql}
END AS message
