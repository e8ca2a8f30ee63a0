${schema}.nn_joined((
  SELECT CASE layer WHEN 0 THEN CONCAT(inputs, 'x', units) WHEN 1 THEN CONCAT(CASE WHEN task <> 'language' THEN inputs END, '-', units) ELSE CONCAT('-', units) END AS c
  FROM ${schema}.nn_sized_layer WHERE version = v.version ORDER BY layer FOR XML PATH('')))
