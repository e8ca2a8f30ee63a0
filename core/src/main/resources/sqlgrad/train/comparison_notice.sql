SELECT concat('On the same ', ${schema}.nn_formatted(${compared_rows}, 0), CASE WHEN ${option_test} IS NULL THEN ' validation' ELSE ' test' END,
              ' rows the new model''s ', CASE ${task} WHEN 'regress' THEN 'RMSE' ELSE 'loss' END, ' is ', ${schema}.nn_formatted(${compared_loss}, 5),
              ' and the old one''s ', ${schema}.nn_formatted(${baseline_loss}, 5), ', so the old one ',
              CASE WHEN ${compared_loss} < ${baseline_loss} THEN 'is replaced.' ELSE 'stays.' END) AS message
