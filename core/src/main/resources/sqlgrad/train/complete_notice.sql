SELECT concat('Model "', ${model}, '" is complete. To train it further, give --epochs above ', ${prior_epochs} + ${epochs}, '.') AS message
