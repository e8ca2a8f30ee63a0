-- Each shape of a source, once.
SELECT ${schema}.nn_shape(tokens) AS shape, tokens, CAST(sum(calls) AS BIGINT) AS calls,
       string_agg(DISTINCT nn_user, ', ' ORDER BY nn_user) AS users, min(first_seen) AS first_seen, max(last_seen) AS last_seen
FROM ${texts} AS texts
WHERE ${schema}.nn_width(tokens) > 0
GROUP BY tokens
