-- The column that an imported model predicts: the only one that it does not read, or else the one that is named like a target.
SELECT guess, CASE WHEN guess IS NULL THEN concat('model "', ${model}, '" was imported, and ', ${title}, ' does not show which column it predicts. Name that with --target.') END AS message
FROM (
  SELECT coalesce(CASE WHEN count(*) = 1 THEN min(name) END, CASE WHEN count(usual) = 1 THEN min(usual) END) AS guess
  FROM (
    SELECT name, CASE WHEN lower(name) IN ('label', 'target', 'y') THEN name END AS usual FROM ${columns} AS c
    WHERE is_key = FALSE AND lower(name) <> 'id' AND type <> 'vector'
      AND lower(name) ${binary} NOT IN (SELECT lower(column_name) FROM ${schema}.nn_version_feature WHERE version = ${version})
  ) AS others
) AS choice
