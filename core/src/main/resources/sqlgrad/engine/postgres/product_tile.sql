count := ${count};
-- Setting a wide tile up pays only for many elements.
IF count > 0 AND (${width} = ${narrowest} OR (others - done)::bigint * cardinality(a) >= ${width} * ${width} / 4) THEN
  tiles := tiles || ARRAY(
    SELECT nn_pack((ARRAY[
             ${cells}])${cut})
    FROM (SELECT above, first,
            ${lines}
          FROM (SELECT t % groups * height AS above, first, t % groups * others + first AS k
                FROM (SELECT t, done + t / groups * ${width} AS first
                      FROM (SELECT generate_series(0, count * groups - 1) AS t) AS ts) AS firsts OFFSET 0) AS places
          OFFSET 0) AS b_lines,
         LATERAL (SELECT a[generate_series(above + 1, above + height)] AS x OFFSET 0) AS a_lines);
  done := done + count * ${width};
END IF;
