-- A trace needs a label, on which only its gradients depend.
SELECT layer, j AS unit, value
FROM (SELECT min(label) AS any_label FROM ${schema}.nn_name AS n JOIN ${schema}.nn_version_label AS l ON l.version = n.version WHERE model = ${model}) AS labels
CROSS JOIN LATERAL ${schema}.nn_trace(${model}, ${input}, any_label) AS trace
WHERE tensor LIKE '%.output'
ORDER BY layer, j
