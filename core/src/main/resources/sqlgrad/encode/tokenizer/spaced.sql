'all', 'and', 'any', 'as', 'between', 'by', 'case', 'check', 'conflict', 'distinct', 'else',
'except', 'exists', 'filter', 'from', 'group', 'having', 'in', 'intersect', 'join', 'key',
'lateral', 'not', 'on', 'or', 'over', 'select', 'set', 'then', 'union', 'unique', 'using',
'values', 'when', 'where', 'with'
