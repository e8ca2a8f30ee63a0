SELECT count(*) AS texts,
       count(*) FILTER (WHERE ${schema}.nn_matches(lower(document), '^[^a-z]*(' || ${encode/verbs.sql} || ')[^a-z]|--|/\*')) AS statements
FROM ${first_rows} AS sample
