SELECT actual.label AS actual, predicted.label AS predicted, examples, ${source} AS source, ${split} AS split
FROM (
  SELECT target, decided, CAST(sum(n) AS BIGINT) AS examples FROM (
    ${decided}
  ) AS decisions
  GROUP BY target, decided
) AS pairs
JOIN ${schema}.nn_version_label AS actual ON actual.version = ${version} AND actual.id = target
JOIN ${schema}.nn_version_label AS predicted ON predicted.version = ${version} AND predicted.id = decided
ORDER BY target, decided
