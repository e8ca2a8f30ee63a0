${encode/tokenizer/spaced.sql},
'alter', 'asc', 'begin', 'cast', 'commit', 'copy', 'create', 'cross', 'default', 'delete', 'desc', 'do', 'drop', 'end', 'execute', 'false',
'fetch', 'for', 'full', 'grant', 'ilike', 'inner', 'insert', 'into', 'is', 'left', 'like', 'limit', 'null', 'offset', 'order', 'outer',
'returning', 'revoke', 'right', 'rollback', 'table', 'to', 'true', 'truncate', 'update',
'(', ')', '[', ']', ',', '.', ';', '::', '*', '+', '-', '/', '%', '||', '=', '<>', '!=', '<', '<=', '>', '>=',
'<str>', '<num>', '<param>', '<list>', '</s>'
