UPDATE ${schema}.nn_version_feature AS f SET categories = common.categories
FROM (
  SELECT feature, array_agg(t ORDER BY t COLLATE "C") AS categories
  FROM (
    SELECT feature, t, row_number() OVER (PARTITION BY feature ORDER BY count(*) DESC, t COLLATE "C") AS place
    FROM ${cells} WHERE t IS NOT NULL
    GROUP BY feature, t HAVING count(*) >= ${fewest}
  ) AS ranked
  WHERE place <= ${most}
  GROUP BY feature
) AS common
WHERE f.version = ${version} AND f.feature = common.feature AND f.kind = 'category';
