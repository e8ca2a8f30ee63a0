SELECT shape, ${schema}.nn_unescaped(NULLIF(SUBSTRING(${schema}.nn_joined((
         SELECT ', ' + name AS c
         FROM (SELECT DISTINCT ${schema}.nn_escaped(who) ${binary} AS name FROM runs WHERE shape = shapes.shape AND who IS NOT NULL) AS users
         ORDER BY name FOR XML PATH(''))), 3, 2000000000), N'')) AS users
FROM shapes
