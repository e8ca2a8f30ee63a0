(SELECT ARRAY(SELECT ${ramp} FROM nn_ramps AS s)
 FROM (
   SELECT ARRAY(
     SELECT ${raw_part}
     FROM (SELECT kind, part, coalesce(nn_given[f.place], ${read_text}) AS x FROM nn_parts AS f OFFSET 0) AS f
   ) || nn_vectors AS nn_numbers
   FROM (SELECT ${numbers} AS nn_given, ${texts} AS nn_texts, ${elements} AS nn_vectors OFFSET 0) AS nn_cells
   OFFSET 0
 ) AS nn_read)
