-- The mean of a text's three worst tokens, so that one oddity in a long statement still shows, and more for a text that is mostly
-- unknown tokens. A name is forgiven most of what it owes to being rare, or the rare names of ordinary statements would drown odd syntax.
-- Unknown syntax is as surprising as a blind guess. A threshold of format 1 was set with no name forgiven.
SELECT nn_key, avg(CASE WHEN place <= 3 THEN bits END) + 32 * power(avg(CAST(stranger AS DOUBLE PRECISION)), 2) AS score,
       min(CASE place WHEN 1 THEN token END) AS token, min(CASE place WHEN 1 THEN expected END) AS expected
FROM (
  SELECT *, row_number() OVER (PARTITION BY nn_key ORDER BY bits DESC, pos) AS place
  FROM (
    SELECT nn_key, pos, token, expected, CASE WHEN known = TRUE THEN 0 ELSE 1 END AS stranger,
           CASE WHEN ${novelty} IS NOT NULL AND token NOT IN (
                  ${audit/syntax.sql})
                THEN ${schema}.nn_clamp(-log_p - coalesce(0.8e0 * ln(total / freq), 0), 0, 1e9)
                WHEN known = FALSE AND blind > -log_p THEN blind ELSE -log_p END / ln(2) AS bits
    FROM (
      ${scored_tokens}
    ) AS scored
    CROSS JOIN (SELECT ln(nullif(count(*), 0)) AS blind, CAST(sum(freq) AS DOUBLE PRECISION) AS total FROM ${schema}.nn_version_label WHERE version = ${version}) AS vocabulary
    LEFT JOIN (SELECT label, freq FROM ${schema}.nn_version_label WHERE version = ${version} AND id > 2) AS counts ON label COLLATE "C" = token COLLATE "C"
  ) AS surprisals
) AS ranked
GROUP BY nn_key
