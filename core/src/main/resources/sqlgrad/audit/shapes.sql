-- Each shape once, with the shortest tokens that it came in.
SELECT shape, tokens, CAST(total AS BIGINT) AS calls, earliest AS first_seen, latest AS last_seen
FROM (
  SELECT shape, tokens, row_number() OVER (PARTITION BY shape ORDER BY ${schema}.nn_width(tokens), token_digest) AS place,
         sum(calls) OVER (PARTITION BY shape) AS total, min(first_seen) OVER (PARTITION BY shape) AS earliest, max(last_seen) OVER (PARTITION BY shape) AS latest
  FROM ${runs} AS runs
) AS ranked
WHERE place = 1
