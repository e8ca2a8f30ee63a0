SELECT message FROM ${row_counts} AS counts
