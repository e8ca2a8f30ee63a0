ARRAY(
  SELECT ${raw_part}
  FROM (SELECT kind, part, coalesce(nn_given[f.place], ${read_text}) AS x FROM nn_parts AS f OFFSET 0) AS f)
