-- The last is COPY's NULL: a backslash and an N.
(lower(${text}) IN ('', 'na', 'n/a', '#n/a', 'nan', 'null', '?', '-', '--', '.', '#div/0!', '#value!', '#ref!', '#num!', '#name?')
 OR (${text} LIKE '_N' AND ascii(${text}) = 92))
