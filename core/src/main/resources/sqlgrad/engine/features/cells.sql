-- A sample, a cell to a row: as a number and, unless its column holds numbers, as text.
SELECT place, label, feature, part, t,
       CASE WHEN abs(x) <= 1e150 THEN x WHEN abs(x) <= 1.7976931348623157e308 THEN sign(x) * 1e150 END AS x
FROM (
  ${cells}
) AS cells
