-- What each user's shapes do to which table. A statement's own verb has no table, and ending a transaction is no access.
SELECT DISTINCT shape, who, calls, kind, relation, ${schema}.nn_sha256(concat(who, chr(31), kind, chr(31), relation)) ${binary} AS access
FROM (
  SELECT shape AS accessing,
         CASE WHEN back1 IS NULL THEN CASE WHEN verb IN ('create', 'alter', 'drop') THEN concat(verb, ' ', ahead1) ELSE verb END
              WHEN back1 = 'update' THEN back1
              WHEN back2 IN ('insert', 'merge', 'delete') THEN back2
              WHEN back1 IN ('from', 'join', 'using', ',', '(') THEN 'select'
              WHEN back1 = 'table' AND back2 IN ('create', 'alter', 'drop') THEN back2 WHEN back1 IN ('truncate', 'copy') THEN back1 ELSE verb END AS kind,
         replace(CASE WHEN back1 IS NULL THEN '' WHEN coalesce(ahead1, '') <> '.' THEN word
                      WHEN word IN ('public', '"public"') THEN ahead2 ELSE concat(word, '.', ahead2) END, '"', '') AS relation
  FROM (
    -- The last word that began a clause at this depth has an odd number if that one lists tables.
    SELECT *, max(CASE WHEN word IN ('from', 'join') THEN 2 * nn_j + 1
                       WHEN word IN ('select', 'where', 'group', 'order', 'having', 'window', 'limit', 'set', 'for', 'returning', '(', ';') THEN 2 * nn_j END)
                OVER (PARTITION BY token_digest, nesting ORDER BY nn_j) AS clause,
           max(CASE WHEN ahead1 = 'as' AND ahead2 IN ('(', 'materialized') AND back1 IN ('with', 'recursive', ',') THEN 1 ELSE 0 END)
             OVER (PARTITION BY token_digest, word) AS names_query
    FROM (
      SELECT shape, token_digest, nn_j, nn_element AS word, first_value(nn_element) OVER (PARTITION BY token_digest ORDER BY nn_j) AS verb,
             lag(nn_element, 1) OVER (PARTITION BY token_digest ORDER BY nn_j) AS back1, lag(nn_element, 2) OVER (PARTITION BY token_digest ORDER BY nn_j) AS back2,
             lag(nn_element, 3) OVER (PARTITION BY token_digest ORDER BY nn_j) AS back3,
             lead(nn_element, 1) OVER (PARTITION BY token_digest ORDER BY nn_j) AS ahead1, lead(nn_element, 2) OVER (PARTITION BY token_digest ORDER BY nn_j) AS ahead2,
             sum(CASE nn_element WHEN '(' THEN 1 WHEN ')' THEN -1 ELSE 0 END) OVER (PARTITION BY token_digest ORDER BY nn_j) AS nesting
      FROM (
        ${run_tokens}
      ) AS spread
      WHERE nn_element NOT IN ('only', 'if', 'not', 'exists', 'lateral')
    ) AS neighbours
  ) AS words
  WHERE (back1 IS NULL AND verb NOT IN ('begin', 'start', 'commit', 'end', 'rollback', 'savepoint', 'release', 'with', '(', ';'))
     OR (names_query = 0 AND word NOT IN (
           ${audit/syntax.sql})
         AND (back1 IN ('join', 'into', 'table', 'truncate', 'copy')
              OR (back1 = 'update' AND coalesce(back2, '') NOT IN ('for', 'key', 'grant', 'revoke', ','))
              OR (back1 = 'on' AND verb IN ('grant', 'revoke')) OR (back1 = 'using' AND verb IN ('delete', 'merge'))
              OR (back1 = ',' AND clause % 2 = 1) OR (back1 = '(' AND back2 IN ('from', 'join') AND back3 <> 'distinct')
              OR (back1 = 'from' AND verb NOT IN ('copy', 'revoke', 'fetch') AND back2 <> 'distinct' AND (back2 = 'delete' OR coalesce(back3, '') <> '('))))
) AS accesses
JOIN (SELECT shape, who, sum(calls) AS calls FROM ${runs} AS runs WHERE who IS NOT NULL GROUP BY shape, who) AS users ON shape = accessing
