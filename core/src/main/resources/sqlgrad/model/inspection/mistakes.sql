SELECT actual, ${predicted} AS predicted, probability, ${input} AS input FROM (
  ${scored}
) AS scored
WHERE ${predicted} <> actual
ORDER BY probability DESC
LIMIT ${count}
