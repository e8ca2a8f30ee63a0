-- Raw numbers are laid out by kind, with vectors last.
UPDATE ${schema}.nn_version_feature SET first = placed
FROM (
  SELECT feature AS placed_feature, 1 + sum(width) OVER (ORDER BY coalesce(place, 99), feature) - width AS placed
  FROM ${schema}.nn_version_feature AS f LEFT JOIN ${schema}.nn_column_kind AS k ON k.kind = f.kind WHERE version = ${version}
) AS layout
WHERE version = ${version} AND feature = placed_feature;
