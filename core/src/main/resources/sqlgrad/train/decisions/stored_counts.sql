SELECT score, CAST(CASE WHEN target = positive_id THEN n ELSE 0 END AS DOUBLE PRECISION) AS yes, CAST(CASE WHEN target = positive_id THEN 0 ELSE n END AS DOUBLE PRECISION) AS no
FROM ${schema}.nn_version_score CROSS JOIN (SELECT ${score/positive_id.sql} AS positive_id) AS positives WHERE version = ${version}
