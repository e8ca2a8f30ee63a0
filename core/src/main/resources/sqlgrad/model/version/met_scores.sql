SELECT score AS threshold FROM ${schema}.nn_version_score WHERE version = ${version}
UNION SELECT coalesce(${threshold}, 0.5e0)
