-- What a model loses on a held-out example, in terms that compare across encodings. A label or a
-- token that it does not know costs a blind guess among the most that any model can have.
SELECT CASE ${task}
  WHEN 'regress' THEN sqrt(avg(miss * miss))
  WHEN 'classify' THEN (coalesce(sum(loss), 0) + (${compared_rows} - count(*)) * ln(${most_tokens})) / nullif(${compared_rows}, 0)
  ELSE avg(loss + CASE WHEN target = 2 THEN ln(${most_tokens}) ELSE 0 END)
END AS cost
FROM (
  SELECT target, CAST(loss AS DOUBLE PRECISION) AS loss, own_scale * (${score/predicted.sql} - CAST(target AS DOUBLE PRECISION)) AS miss
  FROM (
    ${scores}
  ) AS scored, (SELECT target_scale AS own_scale, loss AS own_loss FROM ${schema}.nn_version WHERE version = ${of}) AS own
) AS losses
