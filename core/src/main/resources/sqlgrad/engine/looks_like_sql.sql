SELECT count(*) AS texts, count(*) FILTER (WHERE ${schema}.nn_matches(t, '^[^a-z]*(' || ${verbs} || ')[^a-z]|--|/\*')) AS statements
FROM (${sample}) AS sample
