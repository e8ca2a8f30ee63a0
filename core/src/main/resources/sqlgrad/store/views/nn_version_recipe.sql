SELECT version,
       max(CASE name WHEN 'optimizer' THEN value END) AS optimizer,
       max(CAST(CASE name WHEN 'lr' THEN value END AS DOUBLE PRECISION)) AS lr,
       max(CASE name WHEN 'schedule' THEN value END) AS schedule,
       max(CAST(CASE name WHEN 'weight_decay' THEN value END AS DOUBLE PRECISION)) AS weight_decay,
       max(CAST(CASE name WHEN 'batch' THEN value END AS INTEGER)) AS batch,
       max(CAST(CASE name WHEN 'seed' THEN value END AS BIGINT)) AS seed,
       CASE max(CASE name WHEN 'no_shuffle' THEN value END) WHEN 'true' THEN FALSE ELSE TRUE END AS shuffle,
       coalesce(max(CAST(CASE name WHEN 'token_boost' THEN value END AS DOUBLE PRECISION)), 1) AS token_boost,
       max(CAST(CASE name WHEN 'interval' THEN value END AS DOUBLE PRECISION)) AS coverage,
       coalesce(max(CAST(CASE name WHEN 'negatives' THEN value END AS INTEGER)), 0) AS negatives,
       coalesce(max(CAST(CASE name WHEN 'shares' THEN value END AS INTEGER)), 1) AS shares,
       max(CAST(CASE name WHEN 'staged_batches' THEN value END AS BIGINT)) AS staged_batches
FROM ${schema}.nn_version_option GROUP BY version
