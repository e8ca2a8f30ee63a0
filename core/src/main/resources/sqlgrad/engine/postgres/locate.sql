WITH ${engine/postgres/encoder.sql}
SELECT nn_rows.*, nn_raw, ARRAY(SELECT
  ${cell} FROM nn_parts AS f) AS nn_cell
FROM (
  ${rows}
) AS nn_rows,
LATERAL (SELECT ${engine/postgres/raw_numbers.sql} AS nn_raw FROM (SELECT ${numbers} AS nn_given, ${texts} AS nn_texts OFFSET 0) AS nn_cells OFFSET 0) AS nn_read
