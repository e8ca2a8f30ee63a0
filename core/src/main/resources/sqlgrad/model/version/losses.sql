-- Of the runs before this one, only the epochs are known.
SELECT step, loss FROM ${schema}.nn_version_loss WHERE version = ${version} AND step <= ${steps}
UNION ALL
SELECT step, loss FROM (
  SELECT CAST(sum(steps) OVER (ORDER BY epoch) AS BIGINT) AS step, loss FROM ${schema}.nn_version_epoch WHERE version = ${version}
) AS epochs
WHERE step < ALL (SELECT step FROM ${schema}.nn_version_loss WHERE version = ${version})
ORDER BY step
