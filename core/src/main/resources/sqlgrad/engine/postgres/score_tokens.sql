-- The union and the last call lead the planner to a parallel scan, as in a scoring view.
SELECT nn_key, scored.*
FROM (SELECT * FROM (${rows}) AS texts UNION ALL SELECT * FROM (${rows}) AS no_texts WHERE FALSE) AS nn_texts, ${schema}.nn_score_tokens(${model}, nn_tokens) AS scored
WHERE ${schema}.nn_costly(pos) IS NOT NULL
