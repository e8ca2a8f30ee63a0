-- Inputs are centred, except in a wide table, where zeros that stay zeros save much work.
UPDATE ${schema}.nn_version_input SET typical = mean - shift, low = low - shift, high = high - shift, blank = blank - shift
FROM (
  SELECT nn_j, mean, CASE WHEN input_kind = 'table' AND role <> 'element' THEN mean ELSE 0 END AS shift
  FROM ${means} AS means JOIN ${schema}.nn_version_input ON version = ${version} AND j = nn_j CROSS JOIN (
    ${train/input_kind.sql}
  ) AS facts
) AS shifts
WHERE version = ${version} AND j = nn_j;
