-- A digest of the columns that a version reads and gives. A scoring view suits every version with the same.
UPDATE ${schema}.nn_version SET signature = digest
FROM (
  SELECT version AS signed, sum(CAST(floor(1e9 * ${schema}.nn_random(0, part)) AS BIGINT)) AS digest FROM (
    SELECT version, concat('target:', task, ':', target_type, CASE WHEN loss LIKE '%interval' THEN ':interval' END) AS part FROM ${schema}.nn_version
    UNION ALL
    SELECT version, concat('feature:', first, ':', kind, ':', width, ':', column_name) FROM ${schema}.nn_version_feature WHERE kind <> 'unused'
    UNION ALL
    SELECT version, concat('label:', id, ':', label) FROM ${schema}.nn_version_label
    WHERE version IN (SELECT version FROM ${schema}.nn_version_label GROUP BY version HAVING count(*) <= ${most_class_columns})
  ) AS parts
  WHERE version IN (${signed_versions})
  GROUP BY version
) AS digests
WHERE version = signed;
