SELECT actual.label AS actual, predicted.label AS predicted, examples, ${source} AS source
FROM (
  SELECT target, decided AS best, count(*) AS examples FROM (
    ${scored}
  ) AS scored
  GROUP BY target, decided
) AS pairs
JOIN ${schema}.nn_version_label AS actual ON actual.version = ${version} AND actual.id = target
JOIN ${schema}.nn_version_label AS predicted ON predicted.version = ${version} AND predicted.id = best
ORDER BY target, best
