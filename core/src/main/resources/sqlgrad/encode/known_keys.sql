-- A column of digests knows its values by the keys of a statistic.
LEFT JOIN (
  SELECT feature AS keyed_feature, min(statistic) AS statistic FROM ${schema}.nn_version_input WHERE version = ${version} AND other_raw IS NULL GROUP BY feature
) AS keyed ON keyed_feature = feature AND salt IS NOT NULL
LEFT JOIN (
  SELECT DISTINCT CAST(nn_element AS BIGINT) - CAST(nn_element AS BIGINT) % 100000 AS known FROM (
    ${digest_entries}
  ) AS entries
) AS keys ON known = CASE WHEN statistic IS NOT NULL THEN 100000 * ${schema}.nn_probe(statistic, 0, v, NULL) END
