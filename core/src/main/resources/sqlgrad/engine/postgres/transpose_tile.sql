count := ${count};
-- Setting a wide tile up pays only for many elements.
IF count > 0 AND (${width} = ${narrowest} OR (height - done)::bigint * groups * width >= ${width} * ${width}) THEN
  tiles := tiles || ARRAY(
    SELECT (ARRAY[
             ${cells}])${cut}::nn_vector
    FROM (SELECT first,
            ${rows}
          FROM (SELECT first, t % groups * height + first AS k, generate_series(1, width, 32) AS c
                FROM (SELECT t, done + t / groups * ${width} AS first
                      FROM (SELECT generate_series(0, count * groups - 1) AS t) AS ts) AS firsts OFFSET 0) AS offsets
          OFFSET 0) AS strips,
         nn_selectors(r1) AS j);
  done := done + count * ${width};
END IF;
