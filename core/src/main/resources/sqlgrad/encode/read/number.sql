coalesce(
  CASE WHEN ${spelling} = 'comma' AND ${text} LIKE '%.%' THEN NULL ELSE ${schema}.nn_float(${text}) END,
  CASE WHEN ${schema}.nn_matches(${text}, '^[^A-Za-z]*[0-9][^A-Za-z]*(?:[eE][^A-Za-z]*)?$') THEN ${schema}.nn_float(
         ${numeral})
       WHEN ${spelling} = 'boolean' THEN ${schema}.nn_truth(${text}) END)
