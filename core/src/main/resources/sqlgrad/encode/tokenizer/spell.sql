-- Token c as text, with a space if it needs one after tokens a and b.
CASE WHEN CASE
  WHEN c IN (',', ')', ']', ';', '::') OR b IN ('', '(', '[', '::') THEN FALSE
  WHEN '.' IN (b, c) THEN ${schema}.nn_matches(b, '^(?:\d|<num>)') OR ${schema}.nn_matches(c, '^(?:\d|<num>)')
  WHEN b IN ('-', '+') THEN c IN ('-', '+') OR a NOT IN ('(', ',', '=', '<', '>', '<=', '>=', '<>', '!=', 'select')
  WHEN c IN ('(', '[') THEN NOT ${schema}.nn_matches(b, '^[a-z_]') OR a IN ('into', 'table', 'references') OR b IN (
    ${spaced})
  ELSE TRUE END THEN ' ' ELSE '' END
|| CASE c WHEN '<str>' THEN '''text''' WHEN '<num>' THEN '1' WHEN '<list>' THEN '1, 2'
          WHEN '<param>' THEN '$1' WHEN '<unk>' THEN 'unknown' ELSE c END
