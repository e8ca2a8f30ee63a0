regexp_replace(${schema}.nn_lowered(${text}),
  ${foldings}, '\1\2\3', 'g')
