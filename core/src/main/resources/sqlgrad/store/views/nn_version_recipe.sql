SELECT version,
       max(CASE name WHEN 'optimizer' THEN value END) AS optimizer,
       max(CAST(CASE name WHEN 'lr' THEN value END AS DOUBLE PRECISION)) AS lr,
       max(CASE name WHEN 'schedule' THEN value END) AS schedule,
       max(CAST(CASE name WHEN 'weight_decay' THEN value END AS DOUBLE PRECISION)) AS weight_decay,
       max(CAST(CASE name WHEN 'batch' THEN value END AS INTEGER)) AS batch,
       max(CAST(CASE name WHEN 'seed' THEN value END AS BIGINT)) AS seed,
       CASE max(CASE name WHEN 'no_shuffle' THEN value END) WHEN 'true' THEN FALSE ELSE TRUE END AS shuffle
FROM ${schema}.nn_version_option GROUP BY version
