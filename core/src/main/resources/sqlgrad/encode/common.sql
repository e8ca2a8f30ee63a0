SELECT feature, min(t) AS t FROM ${cells} AS c
WHERE t IS NOT NULL AND feature IN (SELECT feature FROM ${schema}.nn_version_feature WHERE version = ${version} AND kind = 'category' AND salt IS NULL)
GROUP BY feature, t COLLATE "C" HAVING count(*) >= 3
