SELECT ${target_center} + coalesce(${training_scale}, ${target_scale}) * target / 8 AS actual, ${target_center} + ${target_scale} * score AS predicted, n AS examples
FROM (
  ${model/version/middle.sql}
) AS scores
ORDER BY actual, predicted
