SELECT target, CASE WHEN ${threshold_class} IS NULL THEN best WHEN score >= ${threshold} THEN ${threshold_class} ELSE 1 - ${threshold_class} END AS decided, n
FROM ${schema}.nn_version_score WHERE version = ${version}
