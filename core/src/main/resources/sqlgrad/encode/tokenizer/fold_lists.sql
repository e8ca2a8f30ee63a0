-- An IN list of values becomes one token. Then the words are cut into pieces: each VALUES clause,
-- each other IN list, and each other word.
regexp_replace(joined,
  replace(replace(' in \( ITEM(?: , ITEM)* \)',
    'ITEM', '(?:VALUE|\( VALUE(?: , VALUE)* \))'),
    'VALUE', '(?:(?:[-+] |date |timestamp )?(?:<str>|<num>|<param>)(?: :: [a-z0-9_]+)?|"[^ ]*|null|true|false)'),
  ' in ( <list> )', 'g'),
'values(?:(?: ,)? \((?: [^ ()][^ ]*| \((?: [^ ()][^ ]*)* \))*(?: \))?)+|in \((?: [^ ()][^ ]*| \((?: [^ ()][^ ]*)* \))*|[^ ]+'
