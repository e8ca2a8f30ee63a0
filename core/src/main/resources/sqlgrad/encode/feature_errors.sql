-- A column yields nothing if no input tells one of its values from another.
SELECT CASE WHEN min(asked_for) IS NOT NULL THEN concat('a column that was asked for yields nothing.', min(asked_for))
            WHEN sum(yields) > 0 THEN NULL
            ELSE concat(${title}, ' has no column to learn from.', min(CASE place WHEN 1 THEN why END), min(CASE place WHEN 2 THEN why END),
                        min(CASE place WHEN 3 THEN why END)) END AS message
FROM (
  SELECT *, CASE WHEN yields = 0 AND (${encode/are_named.sql} OR feature IN (SELECT asked_column FROM ${asked_kinds} AS a))
                 THEN why END AS asked_for
  FROM (
    SELECT feature, row_number() OVER (ORDER BY feature) AS place,
           concat(' "', column_name, '": ', CASE WHEN kind = 'unused' THEN reason WHEN kind = 'category' THEN 'no value is common enough' ELSE 'constant' END, '.') AS why,
           CASE WHEN kind = 'vector' OR feature IN (SELECT feature FROM ${schema}.nn_version_input WHERE version = ${version} AND (start <> 0 OR stop <> 0))
                THEN 1 ELSE 0 END AS yields
    FROM ${schema}.nn_version_feature WHERE version = ${version}
  ) AS features
) AS judged
