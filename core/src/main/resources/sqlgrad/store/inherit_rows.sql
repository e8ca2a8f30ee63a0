${copies}

-- A published parent's weights become the checkpoint. An unfinished one has a checkpoint, and perhaps its best weights so far.
INSERT INTO ${schema}.nn_checkpoint (version, ${columns})
SELECT ${version}, ${columns} FROM ${schema}.nn_checkpoint WHERE version = ${parent}
UNION ALL
SELECT ${version}, ${columns} FROM ${schema}.nn_version_tensor WHERE version = ${parent} AND NOT ${train/is_interrupted.sql};

INSERT INTO ${schema}.nn_version_tensor (version, ${columns})
SELECT ${version}, ${columns} FROM ${schema}.nn_version_tensor WHERE version = ${parent} AND ${train/is_interrupted.sql};

UPDATE ${schema}.nn_version SET ${assignments}
FROM (SELECT ${renamed} FROM ${schema}.nn_version WHERE version = ${parent}) AS inherited
WHERE version = ${version};

UPDATE ${schema}.nn_version SET target_scale = training_scale, training_scale = NULL WHERE version = ${version} AND training_scale IS NOT NULL;

UPDATE ${schema}.nn_version SET kept_epoch = NULL WHERE version = ${version} AND NOT ${train/is_interrupted.sql};
