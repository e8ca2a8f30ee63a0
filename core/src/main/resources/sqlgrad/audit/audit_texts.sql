-- Repeated texts are counted before they are tokenised.
SELECT ${schema}.nn_tokens(min(nn_text), ${tokenizer}) AS tokens, nn_user,
       sum(nn_calls) AS calls, min(nn_time) AS first_seen, max(nn_time) AS last_seen
FROM (SELECT ${text} AS nn_text, ${user} AS nn_user, ${calls} AS nn_calls, ${time} AS nn_time FROM ${source} AS source) AS statements
GROUP BY nn_text COLLATE "C", nn_user
