SELECT concat(${title}, ' has no column to learn from.', min(CASE place WHEN 1 THEN reason END), min(CASE place WHEN 2 THEN reason END),
              min(CASE place WHEN 3 THEN reason END)) AS message
FROM (SELECT kind, concat(' "', column_name, '": ', reason, '.') AS reason, row_number() OVER (ORDER BY feature) AS place
      FROM ${schema}.nn_version_feature WHERE version = ${version}) AS features
HAVING count(CASE WHEN kind <> 'unused' THEN 1 END) = 0
