UPDATE ${schema}.nn_version
SET audit_threshold = coalesce((
  SELECT percentile_disc(0.99) WITHIN GROUP (ORDER BY score) FROM (
    ${oddness}
  ) AS scores), audit_threshold)
WHERE version = ${version};

DELETE FROM ${schema}.nn_held_out WHERE version = ${version};
