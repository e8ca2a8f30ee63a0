-- For each column, its own value and others that it could have: the edges of its bins, or its common categories.
SELECT column_name, place AS changed_place, x AS changed_number
FROM (
  ${anomaly/places.sql}
) AS places
JOIN (
  SELECT feature, raw, start AS x FROM ${schema}.nn_version_input WHERE version = ${version} AND role IN ('bin', 'category')
  UNION SELECT feature, raw, stop FROM ${schema}.nn_version_input WHERE version = ${version} AND role = 'bin'
  UNION SELECT feature, first, NULL FROM ${schema}.nn_version_feature WHERE version = ${version}
) AS choices ON choices.feature = places.feature AND raw = first
