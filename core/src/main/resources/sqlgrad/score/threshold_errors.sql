SELECT CASE WHEN ${positive} IS NULL THEN concat('model "', ${model}, '" has no positive class, and so no threshold to choose.') ELSE message END AS message, usable, skipped
FROM (
  ${encode/row_counts.sql}
) AS counts
