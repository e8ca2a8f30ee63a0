SELECT actual, ${predicted} AS predicted, probability, ${input} AS input, ${source} AS source, ${split} AS split FROM (
  ${scored}
) AS scored
WHERE ${predicted} <> actual
ORDER BY probability DESC
LIMIT ${count}
