WITH
  shapes AS MATERIALIZED (
    ${shapes}
  ),
  texts AS MATERIALIZED (
    SELECT shape AS nn_key, tokens AS nn_tokens FROM shapes
    UNION ALL
    SELECT 'held out ' || shape, held_out FROM ${schema}.nn_version_shape WHERE version = ${version} AND held_out IS NOT NULL
  ),
  -- An unknown token is at least as surprising as a blind guess.
  ranked AS (
    SELECT *, row_number() OVER (PARTITION BY nn_key ORDER BY bits DESC, pos) AS place
    FROM (
      SELECT nn_key, pos, token, expected, known, greatest(-log_p, CASE WHEN known THEN 0 ELSE ln(${tokens}) END) / ln(2) AS bits
      FROM (
        ${scored}
      ) AS scored
    ) AS surprisals
  ),
  -- The mean of the three worst tokens, so that one oddity in a long statement still shows, and more
  -- for a statement that is mostly unknown tokens.
  scores AS MATERIALIZED (
    SELECT nn_key, avg(bits) FILTER (WHERE place <= 3) + 32 * power(avg(CASE WHEN known THEN 0 ELSE 1 END), 2) AS score,
           min(token) FILTER (WHERE place = 1) AS token, min(expected) FILTER (WHERE place = 1) AS expected
    FROM ranked GROUP BY nn_key
  ),
  judged AS (
    SELECT *, score > threshold
              AND shape NOT IN (SELECT shape FROM ${schema}.nn_version_shape WHERE version = ${version})
              AND shape NOT IN (SELECT shape FROM ${schema}.nn_accepted WHERE model = ${model}) AS unusual
    FROM shapes JOIN scores ON nn_key = shape,
         (SELECT CAST(coalesce(percentile_disc(0.99) WITHIN GROUP (ORDER BY score), 0) AS DOUBLE PRECISION) AS threshold
          FROM scores WHERE nn_key LIKE 'held out %') AS calibration
  )
SELECT score, unusual, calls AS count, token, expected, users, first_seen, last_seen,
       ${schema}.nn_text(tokens, ${tokenizer}) AS text, shape, threshold
FROM judged
ORDER BY score DESC, shape
