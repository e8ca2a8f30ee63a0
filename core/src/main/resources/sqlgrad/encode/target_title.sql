concat('column "', ${target_column}, '" of ', ${title})
