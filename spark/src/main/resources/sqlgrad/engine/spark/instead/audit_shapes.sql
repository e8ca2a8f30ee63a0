SELECT nn_shape(tokens) AS shape, tokens, CAST(sum(calls) AS BIGINT) AS calls,
       nullif(array_join(sort_array(collect_set(nn_user)), ', '), '') AS users, min(first_seen) AS first_seen, max(last_seen) AS last_seen
FROM ${texts} AS texts
WHERE nn_width(tokens) > 0
GROUP BY tokens
