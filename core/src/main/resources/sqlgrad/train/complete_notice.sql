SELECT concat('Model "', ${model}, '" is complete. To train it further, give ',
              CASE WHEN ${train/is_at_end.sql} THEN concat('--epochs above ', ${prior_epochs} + ${epochs}) ELSE concat('--steps above ', ${steps}) END, '.') AS message
