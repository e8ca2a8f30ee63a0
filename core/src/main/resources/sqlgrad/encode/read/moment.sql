${schema}.nn_epoch(replace(replace(CASE
  WHEN ${trimmed} LIKE '____-%-%' THEN ${trimmed}
  WHEN ${trimmed} LIKE '____/%/%' THEN replace(${trimmed}, '/', '-')
  WHEN ${spelling} = 'ymd' THEN ${year_first}
  -- With no order to go by, only points or a day past the 12th tell the day from the month.
  WHEN ${spelling} IN ('dmy', 'mdy') OR ${schema}.nn_matches(${text}, '^ *(?:[0-9]{1,2}\.|(?:[0-9]{1,2}[-/])?(?:1[3-9]|[23][0-9])[-/][0-9/-]*[0-9]{4})') THEN
    ${iso_date} END, ' +', '+'), ' -', '-'))
