'[${space}]+',
'--[^\r\n]*',
'[eE]''(?:\\.|\\$|''''|[^''\\])*(?:''|$)',
'(?:[nNxXbB]|[uU]&)?''(?:''''|' || CASE WHEN escapes THEN '\\.|\\$|[^''\\]' ELSE '[^'']' END || ')*(?:''|$)',
'"(?:""|' || CASE WHEN escapes THEN '\\.|\\$|[^"\\]' ELSE '[^"]' END || ')*(?:"|$)',
'`(?:``|[^`])*(?:`|$)',
'[${opening}][^${closing}]*[${closing}]?',
-- Brackets hold a name only if they hold words, so that ARRAY['x'] and a[1] stay apart.
'\[[\d ]*[${letter}#%](?:[${letter}\d #%/.&?()-]|''[${letter}])*\]',
'(?:\d[\d_]*\.?\d*|\.\d+)(?:[eE][+-]?\d+)?\w*',
'::|\$\d+|\?\d*|[:@][${letter}][${letter}\d]*|%\(\w+\)s',
'(?:@@|##?)?[${letter}][${letter}\d$]*',
'<=>|->>|#>>|!~\*|<>|<=|>=|!=|\|\||->|#>|=>|:=|==|@>|<@|@@|&&|<<|>>|!~|~\*|.'
