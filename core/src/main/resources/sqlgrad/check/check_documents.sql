SELECT d.nn_row, v.token_id
FROM ${documents} AS d
CROSS JOIN LATERAL ${schema}.nn_tokenize(${model}, d.text) AS t
JOIN ${schema}.nn_vocab AS v ON v.model = ${model} AND v.token = t.token
ORDER BY d.nn_row, t.pos
