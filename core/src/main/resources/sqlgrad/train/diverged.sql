-- A new run that diverges within ten seconds of steps is not worth keeping.
SELECT discarded, CASE WHEN discarded = 1
  THEN concat('This run of model "', ${model}, '" stored nothing; try an --lr below ', ${option_lr}, '.')
  ELSE concat('Model "', ${model}, '" keeps its checkpoint from step ', ${steps}, '; try --resume with an --lr below ', ${option_lr}, '.') END AS advice
FROM (
  SELECT CASE WHEN ${train/is_interrupted.sql} OR sum(elapsed_ms) >= 10000 THEN 0 ELSE 1 END AS discarded
  FROM ${schema}.nn_version_epoch WHERE version = ${version} AND epoch > ${prior_epochs}
) AS worth
