SELECT CASE WHEN ${option_tokenizer} IS NULL AND ${tokenizer} LIKE 'word%' THEN 'The text does not look like SQL, so it is cut into words.' END AS message
