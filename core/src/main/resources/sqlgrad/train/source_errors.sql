SELECT CASE WHEN ${option_source} IS NULL AND ${option_inputs} IS NULL THEN 'say what to learn from with --from.' END AS message
