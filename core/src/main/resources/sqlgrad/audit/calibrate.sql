UPDATE ${schema}.nn_version SET audit_threshold = coalesce((SELECT threshold FROM ${threshold} AS calibrated), audit_threshold) WHERE version = ${version};

DELETE FROM ${schema}.nn_held_out WHERE version = ${version};
