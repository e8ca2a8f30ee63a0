-- About 50,000 rows. Multiples of the golden ratio spread them evenly, whatever cycle the rows' order has.
SELECT 0 AS place, 0 AS answer, 0 AS quantity, 'test' AS split, ${feature_columns}
FROM (SELECT ${row_cells}, 0.6180339887498949e0 * CAST(${score/drift/row_place.sql} AS DOUBLE PRECISION) AS turn FROM ${relation} AS source) AS numbered
WHERE (turn - floor(turn)) * ${usable} < 50000
