-- What a model loses on a held-out example, in terms that compare across encodings. A label or a
-- token that it does not know costs a blind guess among the most that any model can have.
SELECT CASE ${task}
         WHEN 'regress' THEN (SELECT target_scale FROM ${schema}.nn_version WHERE version = ${of}) * sqrt(avg(loss))
         WHEN 'classify' THEN (coalesce(sum(loss), 0) + (${compared_rows} - count(*)) * ln(${most_tokens})) / nullif(${compared_rows}, 0)
         ELSE avg(loss + CASE WHEN target = 2 THEN ln(${most_tokens}) ELSE 0 END)
       END AS cost
FROM (SELECT target, CAST(loss AS DOUBLE PRECISION) AS loss FROM (
  ${scores}
) AS scored) AS losses
