lower(value) IN ('', 'na', 'n/a', '#n/a', 'nan', 'null', 'none', '\n', '?', '-', '--', '.', '–', '—')
  OR value IN ('#DIV/0!', '#VALUE!', '#REF!', '#NUM!', '#NAME?')
