-- What each user's shapes do to which table. A statement's own verb has no table, and ending a transaction is no access.
SELECT DISTINCT shape, who, kind, relation, ${schema}.nn_sha256(concat(who, chr(31), kind, chr(31), relation)) ${binary} AS access
FROM (
  SELECT shape AS accessing,
         CASE WHEN back1 IS NULL THEN CASE WHEN verb IN ('create', 'alter', 'drop') THEN concat(verb, ' ', ahead1) ELSE verb END
              WHEN back1 = 'update' THEN back1
              WHEN back2 IN ('insert', 'merge', 'delete') THEN back2
              WHEN back1 IN ('from', 'join', 'using', ',') THEN 'select' ELSE verb END AS kind,
         replace(CASE WHEN back1 IS NULL THEN '' WHEN coalesce(ahead1, '') <> '.' THEN word
                      WHEN word IN ('public', '"public"') THEN ahead2 ELSE concat(word, '.', ahead2) END, '"', '') AS relation
  FROM (
    SELECT shape, nn_element AS word, first_value(nn_element) OVER (PARTITION BY token_digest ORDER BY nn_j) AS verb,
           lag(nn_element, 1) OVER (PARTITION BY token_digest ORDER BY nn_j) AS back1, lag(nn_element, 2) OVER (PARTITION BY token_digest ORDER BY nn_j) AS back2,
           lag(nn_element, 3) OVER (PARTITION BY token_digest ORDER BY nn_j) AS back3,
           lead(nn_element, 1) OVER (PARTITION BY token_digest ORDER BY nn_j) AS ahead1, lead(nn_element, 2) OVER (PARTITION BY token_digest ORDER BY nn_j) AS ahead2,
           -- The last word that began a clause has an odd number if that one lists tables.
           max(CASE WHEN nn_element IN ('from', 'join') THEN 2 * nn_j + 1
                    WHEN nn_element IN ('select', 'where', 'group', 'order', 'having', 'window', 'limit', 'set', 'for', 'returning', 'on', '(', ')', ';') THEN 2 * nn_j END)
             OVER (PARTITION BY token_digest ORDER BY nn_j) AS clause
    FROM (
      ${run_tokens}
    ) AS spread
    WHERE nn_element NOT IN ('only', 'if', 'not', 'exists', 'lateral')
  ) AS words
  WHERE (back1 IS NULL AND verb NOT IN ('begin', 'start', 'commit', 'end', 'rollback', 'savepoint', 'release', 'with', '(', ';'))
     OR (word NOT IN (
           ${audit/syntax.sql})
         AND (back1 IN ('join', 'into', 'table', 'truncate', 'copy')
              OR (back1 = 'update' AND coalesce(back2, '') NOT IN ('for', 'key', 'grant', 'revoke', ','))
              OR (back1 = 'on' AND verb IN ('grant', 'revoke')) OR (back1 = 'using' AND verb IN ('delete', 'merge'))
              OR (back1 = ',' AND clause % 2 = 1)
              OR (back1 = 'from' AND verb NOT IN ('copy', 'revoke', 'fetch') AND back2 <> 'distinct' AND coalesce(back3, '') <> '(')))
) AS accesses
JOIN (SELECT DISTINCT shape, who FROM ${runs} AS runs WHERE who IS NOT NULL) AS users ON shape = accessing
