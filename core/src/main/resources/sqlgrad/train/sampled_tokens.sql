-- The tokens that a batch's softmax has: its own targets, and others at even intervals. The correction to a token's
-- logit makes up for its chance of being among them.
SELECT batch, id, -ln(1 - (1 - 1 / CAST(stride AS DOUBLE PRECISION)) * exp(-${schema}.nn_clamp(counted * (freq + 1e0) / total, 0, 50))) AS correction
FROM (SELECT batch, count(*) AS counted FROM ${targets} AS targets GROUP BY batch) AS batches
CROSS JOIN (
  SELECT id, freq, sum(freq + 1) OVER () AS total, CAST(ceil(count(*) OVER () / CAST(${negatives} AS DOUBLE PRECISION)) AS INTEGER) AS stride
  FROM ${schema}.nn_version_label WHERE version = ${version}
) AS tokens
LEFT JOIN (SELECT DISTINCT batch, id, 1 AS is_target FROM ${targets} AS targets) AS own USING (batch, id)
WHERE is_target = 1 OR id % stride = batch % stride
