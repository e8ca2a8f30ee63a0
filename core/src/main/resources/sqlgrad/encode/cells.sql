-- The sample, a cell to a row: as a number and, unless its column holds numbers or dates, as text.
SELECT place, answer, quantity, feature, CASE WHEN t COLLATE "C" <> '' COLLATE "C" THEN t END AS t,
       CASE WHEN abs(x) <= 1e150 THEN x WHEN abs(x) <= 1.7976931348623157e308 THEN sign(x) * 1e150 END AS x
FROM (SELECT place, answer, quantity, feature, t, coalesce(x, ${schema}.nn_number(t)) AS x FROM ${sample_cells} AS given OFFSET 0) AS cells
