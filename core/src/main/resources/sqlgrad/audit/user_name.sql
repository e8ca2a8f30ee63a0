CAST(${row_user} AS VARCHAR)
