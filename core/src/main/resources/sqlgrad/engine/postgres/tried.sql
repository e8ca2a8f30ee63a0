(SELECT 1 AS nn_row, * FROM (
  ${anomaly/alternatives.sql}
) AS alternatives) AS source,
${schema}.nn_answer(${model}, NULL,
  ${anomaly/changed_numbers.sql},
  ${texts}, ${elements})
