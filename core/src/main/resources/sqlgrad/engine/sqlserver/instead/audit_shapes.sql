SELECT ${schema}.nn_shape(tokens) ${binary} AS shape, tokens, CAST(SUM(calls) AS BIGINT) AS calls,
       ${schema}.nn_unescaped(NULLIF(SUBSTRING(${schema}.nn_joined((
         SELECT ', ' + name AS c
         FROM (SELECT DISTINCT ${schema}.nn_escaped(nn_user) ${binary} AS name FROM ${texts} WHERE tokens = texts.tokens AND nn_user IS NOT NULL) AS users
         ORDER BY name FOR XML PATH(''))), 3, 2000000000), N'')) AS users,
       MIN(first_seen) AS first_seen, MAX(last_seen) AS last_seen
FROM (SELECT tokens ${binary} AS tokens, calls, first_seen, last_seen FROM ${texts}) AS texts
WHERE ${schema}.nn_width(tokens) > 0
GROUP BY tokens
