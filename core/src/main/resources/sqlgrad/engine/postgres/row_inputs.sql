-- The inputs of single values, of vectors and of statistics, and then the ids of pieces of text.
(SELECT ARRAY(SELECT ${ramp} FROM nn_ramps AS s)
   || CASE WHEN EXISTS (SELECT FROM nn_statistics) THEN ARRAY(
        SELECT ${statistic_ramp}
        FROM (
          SELECT start, stop, low, high, blank, ${encode/lookup/gap.sql} AS nn_gap
          FROM (
            SELECT s.*, ${encode/lookup/row_probe.sql} AS nn_probe
            FROM (SELECT ARRAY(SELECT
              ${cell} FROM nn_parts AS f) AS nn_cell OFFSET 0) AS located, LATERAL (SELECT * FROM nn_statistics WHERE nn_cell IS NOT NULL OFFSET 0) AS s OFFSET 0
          ) AS probes OFFSET 0
        ) AS s) END
   || CASE WHEN nn_pieces IS NOT NULL THEN ARRAY(
        SELECT DISTINCT id::float8 FROM (
          SELECT ${schema}.nn_look_up(nn_pieces, probe) AS id
          FROM (SELECT ${schema}.nn_probe(0, 0, ${schema}.nn_salted(salt, unnest(${schema}.nn_text_pieces(nn_texts[place]))), NULL) AS probe
                FROM nn_parts WHERE kind = 'text' OFFSET 0) AS probes OFFSET 0
        ) AS ids WHERE id IS NOT NULL ORDER BY 1 LIMIT 8000) END
 FROM (
   SELECT ${engine/postgres/raw_numbers.sql} || nn_vectors AS nn_raw, nn_texts, ${fold} AS nn_own_fold,
          (SELECT entries FROM nn_lookups) AS nn_entries, (SELECT pieces FROM nn_lookups) AS nn_pieces
   FROM (SELECT ${numbers} AS nn_given, ${texts} AS nn_texts, ${elements} AS nn_vectors OFFSET 0) AS nn_cells
   OFFSET 0
 ) AS nn_read)
