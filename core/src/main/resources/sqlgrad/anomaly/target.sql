-- A row's target is 0, and a decoy's is 1. A small table gets more decoys for each row.
UPDATE ${schema}.nn_version SET target_type = 'float8', target_center = 0, target_scale = 1, target_mean = ${anomaly/copies.sql} / (${anomaly/copies.sql} + 1e0)
WHERE version = ${version};
