(SELECT *, 'test' AS split FROM (
  ${source_rows}
) AS usable)
