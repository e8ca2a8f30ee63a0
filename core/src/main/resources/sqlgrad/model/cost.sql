-- What a model loses on a held-out example, in terms that compare across encodings. A label or a
-- token that it does not know costs a blind guess among the most that any model can have.
SELECT CASE ${task}
         WHEN 'regress' THEN ${scale} * sqrt(avg(loss))
         WHEN 'classify' THEN (coalesce(sum(loss), 0) + (${records} - count(*)) * ln(${most})) / ${records}
         ELSE avg(loss + CASE WHEN target = 2 THEN ln(${most}) ELSE 0 END)
       END AS cost
FROM (SELECT target, CAST(loss AS DOUBLE PRECISION) AS loss FROM (
  ${scored}
) AS scored) AS losses
