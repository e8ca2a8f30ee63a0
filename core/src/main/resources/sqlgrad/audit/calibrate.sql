UPDATE ${schema}.nn_version SET audit_threshold = coalesce((SELECT threshold FROM ${audit_thresholds} AS calibrated WHERE rated = ''), audit_threshold) WHERE version = ${version};

UPDATE ${schema}.nn_version_user SET threshold = coalesce((SELECT calibrated.threshold FROM ${audit_thresholds} AS calibrated WHERE rated = user_digest), threshold) WHERE version = ${version};

DELETE FROM ${schema}.nn_held_out WHERE version = ${version};
