(SELECT *, 'test' AS split, 0 AS fold FROM (
  ${source_rows}
) AS usable)
