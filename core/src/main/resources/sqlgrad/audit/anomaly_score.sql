-- The mean of a text's three worst tokens, so that one oddity in a long statement still shows, and
-- more for a text that is mostly unknown tokens. Each of those is as surprising as a blind guess.
SELECT nn_key, avg(CASE WHEN place <= 3 THEN bits END) + 32 * power(avg(CAST(stranger AS DOUBLE PRECISION)), 2) AS score,
       min(CASE place WHEN 1 THEN token END) AS token, min(CASE place WHEN 1 THEN expected END) AS expected
FROM (
  SELECT *, row_number() OVER (PARTITION BY nn_key ORDER BY bits DESC, pos) AS place
  FROM (
    SELECT nn_key, pos, token, expected, CASE WHEN known = TRUE THEN 0 ELSE 1 END AS stranger,
           CASE WHEN known = FALSE AND blind > -log_p THEN blind ELSE -log_p END / ln(2) AS bits
    FROM (
      ${scored_tokens}
    ) AS scored, (SELECT ln(nullif(count(*), 0)) AS blind FROM ${schema}.nn_version_label WHERE version = ${version}) AS vocabulary
  ) AS surprisals
) AS ranked
GROUP BY nn_key
