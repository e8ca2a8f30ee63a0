SELECT array_agg(v.token_id ORDER BY t.pos) AS ids
FROM ${documents} AS d
CROSS JOIN LATERAL ${schema}.nn_tokenize(${model}, d.text) AS t
JOIN ${schema}.nn_vocab AS v ON v.model = ${model} AND v.token = t.token
GROUP BY d.nn_row
ORDER BY d.nn_row
