-- A copy, so that the source is read once. The lowest draws are held out.
SELECT *, ${schema}.nn_random(${option_seed}, concat('split:', key)) AS draw FROM (
  ${source_rows}
) AS usable
