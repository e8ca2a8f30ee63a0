-- An unclosed name may have swallowed a secret, so it is folded too. Spaces inside a name become
-- tabs until the words have been joined and split again.
CASE WHEN ${schema}.nn_matches(words[i], '^(?:(?:[enxbq]|u&)?''|[${opening}]|\$(?:[${letter}][${letter}\d]*)?\$)') THEN '<str>'
     WHEN ${schema}.nn_matches(words[i], '^\.?\d') THEN '<num>'
     WHEN ${schema}.nn_matches(words[i], '^(?:\$\d|\?|[:@][${letter}]|%[s(])') THEN '<param>'
     WHEN ${schema}.nn_matches(words[i], '^(?:"(?:""|[^"])*|`(?:``|[^`])*)$') THEN '<str>'
     WHEN i > 2 AND words[i - 2] || ' ' || words[i - 1] = 'identified by' AND words[i] <> 'password' THEN '<str>'
     WHEN words[i] LIKE '"%' AND coalesce(words[i + 1], '') NOT IN ('.', '(') AND i > 1
          AND (words[i - 1] IN ('=', '==', '<=>', '<>', '!=', '<', '<=', '>', '>=', 'like', 'ilike',
                                'rlike', 'regexp', 'glob', 'between', 'is', 'binary', 'password')
               OR (i > 2 AND words[i - 2] || words[i - 1] IN ('=(', '<>(', '!=('))
               OR (i > 4 AND words[i - 4] || ' ' || words[i - 1] = 'identified by')
               OR (i > 3 AND words[i - 3] || ' ' || words[i - 1] = 'between and')) THEN '<str>'
     ELSE replace(words[i], ' ', chr(9)) END
