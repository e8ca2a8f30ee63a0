-- The mean of a text's three worst tokens, so that one oddity in a long statement still shows, and
-- more for a text that is mostly unknown tokens. Each of those is as surprising as a blind guess.
SELECT nn_key, avg(bits) FILTER (WHERE place <= 3) + 32 * power(avg(CASE WHEN known THEN 0 ELSE 1 END), 2) AS score,
       min(token) FILTER (WHERE place = 1) AS token, min(expected) FILTER (WHERE place = 1) AS expected
FROM (
  SELECT *, row_number() OVER (PARTITION BY nn_key ORDER BY bits DESC, pos) AS place
  FROM (
    SELECT nn_key, pos, token, expected, known, greatest(-log_p, CASE WHEN known THEN 0 ELSE blind END) / ln(2) AS bits
    FROM (
      ${scored}
    ) AS scored, (SELECT ln(nullif(count(*), 0)) AS blind FROM ${schema}.nn_version_label WHERE version = ${version}) AS vocabulary
  ) AS surprisals
) AS ranked
GROUP BY nn_key
