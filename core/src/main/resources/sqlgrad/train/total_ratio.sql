-- How far the training rows' predictions are from adding up to their targets. A few large targets give
-- gradients that Adam damps, so a model of a skewed amount tends to fall short.
SELECT sum(CAST(target AS DOUBLE PRECISION)) / nullif(sum(CAST(${score/predicted.sql} AS DOUBLE PRECISION)), 0) AS ratio
FROM (
  ${scores}
) AS scored
