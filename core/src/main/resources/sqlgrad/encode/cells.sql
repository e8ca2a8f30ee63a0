-- The sample, a cell to a row: as text or, if its column holds numbers or dates, as a number.
SELECT place, answer, quantity, feature, CASE WHEN t COLLATE "C" <> '' COLLATE "C" THEN t END AS t, ${encode/finite.sql} AS x
FROM ${sample_cells} AS given
