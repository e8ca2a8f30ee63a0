count := ${count};
-- Setting a wide tile up pays only for many elements.
IF count > 0 AND (${width} = ${narrowest} OR (b_height - done)::bigint * cardinality(a) >= ${width} * ${width}) THEN
  tiles := tiles || ARRAY(
    SELECT nn_pack((ARRAY[
             ${cells}])${cut})
    FROM (SELECT a_offset, first,
            ${rows}
          FROM (SELECT t % groups * height AS a_offset, first, t % groups * b_height + first AS k
                FROM (SELECT t, done + t / groups * ${width} AS first
                      FROM (SELECT generate_series(0, count * groups - 1) AS t) AS ts) AS firsts OFFSET 0) AS offsets
          OFFSET 0) AS b_rows,
         LATERAL (SELECT a[generate_series(a_offset + 1, a_offset + height)] AS x OFFSET 0) AS a_rows);
  done := done + count * ${width};
END IF;
