-- The mean of a text's three worst tokens, so that one oddity in a long statement still shows, and more for a text that is mostly
-- unknown tokens. A name is forgiven most of what it owes to being rare, or the rare names of ordinary statements would drown odd syntax.
-- Unknown syntax is as surprising as a blind guess. One kind of value may stand for another, and a last semicolon for none, since
-- pg_stat_statements and a log differ in those. A threshold of format 1 was set with nothing forgiven.
SELECT nn_key, avg(CASE WHEN place <= 3 THEN bits END) + 32 * power(avg(CAST(stranger AS DOUBLE PRECISION)), 2) AS score,
       min(CASE place WHEN 1 THEN token END) AS token, min(CASE place WHEN 1 THEN expected END) AS expected
FROM (
  SELECT *, row_number() OVER (PARTITION BY nn_key ORDER BY bits DESC, pos) AS place
  FROM (
    SELECT nn_key, pos, token, expected, CASE WHEN known = TRUE OR is_alike = 1 THEN 0 ELSE 1 END AS stranger,
           CASE WHEN is_alike = 1 THEN 0
                WHEN ${novelty} IS NOT NULL AND token NOT IN (
                  ${audit/syntax.sql})
                THEN ${schema}.nn_clamp(-log_p - coalesce(0.8e0 * ln(total / freq), 0), 0, 1e9)
                WHEN known = FALSE AND blind > -log_p THEN blind ELSE -log_p END / ln(2) AS bits
    FROM (
      SELECT *, CASE WHEN ${novelty} IS NULL THEN 0
                     WHEN token IN ('<str>', '<num>', '<param>') AND expected IN ('<str>', '<num>', '<param>') THEN 1
                     WHEN token = ';' AND lead(token) OVER (PARTITION BY nn_key ORDER BY pos) = '</s>' THEN 1
                     WHEN token = '</s>' AND (expected = ';' OR lag(token) OVER (PARTITION BY nn_key ORDER BY pos) = ';') THEN 1 ELSE 0 END AS is_alike
      FROM (
        ${scored_tokens}
      ) AS each_token
    ) AS scored
    CROSS JOIN (SELECT ln(nullif(count(*), 0)) AS blind, CAST(sum(freq) AS DOUBLE PRECISION) AS total FROM ${schema}.nn_version_label WHERE version = ${version}) AS vocabulary
    LEFT JOIN (SELECT label, freq FROM ${schema}.nn_version_label WHERE version = ${version} AND id > 2) AS counts ON label COLLATE "C" = token COLLATE "C"
  ) AS surprisals
) AS ranked
GROUP BY nn_key
