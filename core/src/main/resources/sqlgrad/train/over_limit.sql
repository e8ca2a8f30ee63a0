SELECT concat(asker, ' calls for ', ${schema}.nn_formatted(amount, 0), ' ', things, ', and the limit is ', ${schema}.nn_formatted(most, 0), '.') AS message
FROM (
  ${rows}
) AS amounts
JOIN ${schema}.nn_limit ON name = limited ${binary}
WHERE amount > most
