(SELECT CAST(sum(CAST(height AS BIGINT) * width) AS BIGINT) FROM ${schema}.nn_version_parameter AS p WHERE p.version = l.version AND p.layer = l.layer)
