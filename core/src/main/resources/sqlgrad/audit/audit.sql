WITH
  shapes AS MATERIALIZED (
    ${shapes}
  ),
  scores AS MATERIALIZED (
    ${audit/anomaly_score.sql}
  ),
  judged AS (
    SELECT score,
           CASE WHEN score > threshold
             AND shape NOT IN (SELECT shape FROM ${schema}.nn_version_shape WHERE version = ${version})
             AND shape NOT IN (SELECT shape FROM ${schema}.nn_accepted WHERE model = ${model}) THEN TRUE ELSE FALSE END AS unusual,
           calls AS count, token, expected, users, first_seen, last_seen,
           ${schema}.nn_text(tokens, ${tokenizer}) AS text, shape, threshold
    FROM shapes JOIN scores ON nn_key = shape,
         (SELECT coalesce(audit_threshold, 0) AS threshold FROM ${schema}.nn_version WHERE version = ${version}) AS calibration
  )
SELECT *, count(*) OVER () AS nn_shapes, count(CASE WHEN unusual = TRUE THEN 1 END) OVER () AS nn_unusual
FROM judged
ORDER BY score DESC, shape
LIMIT ${top}
