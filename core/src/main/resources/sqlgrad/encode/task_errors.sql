SELECT CASE WHEN ${task} = 'regress' AND ${option_positive} IS NOT NULL
  THEN concat('--positive names a class, and ', ${encode/target_title.sql}, ' is a quantity. Use --task classify.')
END AS message
