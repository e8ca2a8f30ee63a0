DELETE FROM ${schema}.nn_version_input WHERE version = ${version};

UPDATE ${schema}.nn_version_feature SET
  width = coalesce(longest, 0),
  kind = CASE WHEN longest IS NULL THEN 'unused' ELSE kind END,
  reason = CASE WHEN longest IS NULL THEN 'always missing' ELSE reason END
FROM (SELECT feature AS measured, longest FROM ${vector_profile} AS p) AS widths
WHERE version = ${version} AND feature = measured;
UPDATE ${schema}.nn_version SET input_scale = (SELECT min(scale) FROM ${vector_profile} AS p) WHERE version = ${version} AND encoding = 'vector';
