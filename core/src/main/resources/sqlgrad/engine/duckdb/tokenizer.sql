-- The regular expression of one lexeme. Whatever is opened and never closed runs to the end.
CREATE OR REPLACE MACRO ${schema}.nn_sql_pattern(tags, escapes) AS '(?s)' || concat_ws('|',
  '[${space}]+',
  '--[^\r\n]*',
  '/\*(?:/\*(?:/\*.*?(?:\*/|$)|.)*?(?:\*/|$)|.)*?(?:\*/|$)',
  '[eE]''(?:\\.?|''''|[^''])*(?:''|$)',
  '(?:[nNxXbB]|[uU]&)?''(?:' || if(escapes, '\\.?|', '') || '''''|[^''])*(?:''|$)',
  '"(?:' || if(escapes, '\\.?|', '') || '""|[^"])*(?:"|$)',
  '`(?:``|[^`])*(?:`|$)',
  '‘[^’]*’?|“[^”]*”?',
  -- RE2 has no back references, so each dollar tag in the text gets its own branch.
  array_to_string(list_transform(list_append(tags, ''), lambda nn_tag:
    '\$' || nn_tag || '\$.*?(?:\$' || nn_tag || '\$|$)'), '|'),
  '\$[${letter}][${letter}\d]*\$.*',
  -- Brackets hold a name only if they hold words, so that ARRAY['x'] and a[1] stay apart.
  '\[[\d ]*[${letter}#%](?:[${letter}\d #%/.&?()-]|''[${letter}])*\]',
  '(?:\d[\d_]*\.?\d*|\.\d+)(?:[eE][+-]?\d+)?\w*',
  '::|\$\d+|\?\d*|[:@][${letter}][${letter}\d]*|%s\b|%\(\w+\)s',
  '(?:@@|##?)?[${letter}][${letter}\d$]*',
  '<=>|->>|#>>|!~\*|<>|<=|>=|!=|\|\||->|#>|=>|:=|==|@>|<@|@@|&&|<<|>>|!~|~\*|.'
);

-- Cuts text into lexemes, with its spaces and comments. A backslash escapes a quote, as in MySQL,
-- only where the standard reading leaves a string open or runs one into a word.
CREATE OR REPLACE MACRO ${schema}.nn_sql_lexemes(text) AS
  CASE WHEN regexp_matches(text, '\$[${letter}][${letter}\d]*\$|\\[''"]')
       THEN regexp_extract_all(text, ${schema}.nn_sql_pattern(
         list_sort(list_distinct(regexp_extract_all(text, '\$([${letter}][${letter}\d]*)\$', 1)))[:100],
         NOT regexp_full_match(text, '(?:[^''"]|(?:''(?:''''|[^''])*''|"(?:""|[^"])*")(?:[^\w''"]|$))*')))
       ELSE regexp_extract_all(text, ${schema}.nn_sql_pattern([]::VARCHAR[], FALSE)) END;

CREATE OR REPLACE MACRO ${schema}.nn_sql_words(text) AS
  list_transform(
    list_filter(${schema}.nn_sql_lexemes(text), lambda nn_lexeme:
      NOT regexp_matches(nn_lexeme, '^(?:[${space}]|--|/\*)')),
    lambda nn_lexeme: translate(nn_lexeme, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ', 'abcdefghijklmnopqrstuvwxyz'));

-- Word i, or the placeholder for it. An unclosed name may have swallowed a secret, so it is folded
-- too. Spaces inside a name become tabs until the words have been joined and split again.
CREATE OR REPLACE MACRO ${schema}.nn_sql_fold_word(words, i) AS
  CASE WHEN regexp_matches(words[i], '^(?:(?:[enxb]|u&)?''|[‘“]|\$(?:[${letter}][${letter}\d]*)?\$)') THEN '<str>'
       WHEN regexp_matches(words[i], '^\.?\d') THEN '<num>'
       WHEN regexp_matches(words[i], '^(?:\$\d|\?|[:@][${letter}]|%[s(])') THEN '<param>'
       WHEN regexp_full_match(words[i], '"(?:""|[^"])*|`(?:``|[^`])*') THEN '<str>'
       WHEN words[i] LIKE '"%' AND coalesce(words[i + 1], '') NOT IN ('.', '(') AND i > 1
            AND (words[i - 1] IN ('=', '==', '<=>', '<>', '!=', '<', '<=', '>', '>=', 'like', 'ilike',
                                  'rlike', 'regexp', 'glob', 'between')
                 OR (i > 2 AND words[i - 2] || ' ' || words[i - 1] = 'identified by')
                 OR (i > 3 AND words[i - 3] || ' ' || words[i - 1] = 'between and')) THEN '<str>'
       ELSE regexp_replace(words[i], '[\x00-\x20]', chr(9), 'g') END;

-- Works on words joined by spaces. An IN list of values becomes one token, and a double-quoted
-- word in a row of VALUES is a string.
CREATE OR REPLACE MACRO ${schema}.nn_sql_fold_lists(joined) AS
  array_to_string(list_transform(
    regexp_extract_all(
      regexp_replace(joined,
        replace(replace(' in \( ITEM(?: , ITEM)* \)',
          'ITEM', '(?:VALUE|\( VALUE(?: , VALUE)* \))'),
          'VALUE', '(?:(?:[-+] |date |timestamp )?(?:<str>|<num>|<param>)(?: :: \w+)?|"[^ ]*|null|true|false)'),
        ' in ( <list> )', 'g'),
      'values(?:(?: ,)? \((?: [^ ()][^ ]*| \((?: [^ ()][^ ]*)* \))* \))+|[^ ]+'),
    lambda nn_piece: if(nn_piece LIKE 'values (%', regexp_replace(nn_piece, ' "[^ ]*', ' <str>', 'g'), nn_piece)), ' ');

CREATE OR REPLACE MACRO ${schema}.nn_sql_tokens(text, keep_literals) AS
  list_transform([${schema}.nn_sql_words(coalesce(text, ''))], lambda nn_words:
    CASE WHEN keep_literals OR len(nn_words) = 0 THEN nn_words
         ELSE list_transform(
           string_split(${schema}.nn_sql_fold_lists(array_to_string(
             list_transform(range(1, len(nn_words) + 1), lambda nn_i: ${schema}.nn_sql_fold_word(nn_words, nn_i)),
             ' ')), ' '),
           lambda nn_token: replace(nn_token, chr(9), ' ')) END)[1];

-- Whether a space is written between token b and token c, where a comes before b.
CREATE OR REPLACE MACRO ${schema}.nn_sql_space(a, b, c) AS
  CASE WHEN c IN (',', ')', ']', ';', '::') OR b IN ('', '(', '[', '::') THEN FALSE
       WHEN '.' IN (b, c) THEN regexp_matches(b, '^(?:\d|<num>)') OR regexp_matches(c, '^(?:\d|<num>)')
       WHEN b IN ('-', '+') THEN c IN ('-', '+') OR a NOT IN ('(', ',', '=', '<', '>', '<=', '>=', '<>', '!=', 'select')
       WHEN c IN ('(', '[') THEN NOT regexp_matches(b, '^[a-z_]') OR a IN ('into', 'table', 'references') OR b IN (
         'all', 'and', 'any', 'as', 'between', 'by', 'case', 'check', 'conflict', 'distinct', 'else',
         'except', 'exists', 'filter', 'from', 'group', 'having', 'in', 'intersect', 'join', 'key',
         'lateral', 'not', 'on', 'or', 'over', 'select', 'set', 'then', 'union', 'unique', 'using',
         'values', 'when', 'where', 'with')
       ELSE TRUE END;

CREATE OR REPLACE MACRO ${schema}.nn_detokenize(tokens) AS
  list_transform([['', ''] || list_filter(tokens::VARCHAR[], lambda nn_token: nn_token NOT IN ('<s>', '</s>'))], lambda nn_all:
    array_to_string(list_transform(range(3, len(nn_all) + 1), lambda nn_i:
      if(${schema}.nn_sql_space(nn_all[nn_i - 2], nn_all[nn_i - 1], nn_all[nn_i]), ' ', '')
      || CASE nn_all[nn_i] WHEN '<str>' THEN '''text''' WHEN '<num>' THEN '1' WHEN '<list>' THEN '1, 2'
                           WHEN '<param>' THEN '$1' WHEN '<unk>' THEN 'unknown' ELSE nn_all[nn_i] END), ''))[1];
