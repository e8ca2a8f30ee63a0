SELECT concat('Skipped ', skipped, ' rows without ', need, '.') AS message FROM ${row_counts} AS counts WHERE skipped > 0
