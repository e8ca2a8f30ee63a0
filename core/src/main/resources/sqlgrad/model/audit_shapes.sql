-- Each shape of a source, once. Repeated texts are counted before they are tokenised.
WITH
  texts AS (
    SELECT nn_text, nn_user, sum(nn_calls) AS calls, min(nn_time) AS first_seen, max(nn_time) AS last_seen
    FROM (SELECT ${text} AS nn_text, ${user} AS nn_user, ${calls} AS nn_calls, ${time} AS nn_time FROM ${source} AS source) AS statements
    GROUP BY nn_text, nn_user
  ),
  tokenised AS MATERIALIZED (SELECT *, ${schema}.nn_tokens(nn_text, ${tokenizer}) AS tokens FROM texts)
SELECT ${schema}.nn_shape(tokens) AS shape, tokens, CAST(sum(calls) AS BIGINT) AS calls,
       string_agg(DISTINCT nn_user, ', ' ORDER BY nn_user) AS users, min(first_seen) AS first_seen, max(last_seen) AS last_seen
FROM tokenised
WHERE array_length(tokens, 1) > 0
GROUP BY tokens
