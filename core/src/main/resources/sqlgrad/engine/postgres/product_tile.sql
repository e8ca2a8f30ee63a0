IF cardinality(b) - done >= ${width} THEN
  tiles := tiles || ARRAY(
    SELECT nn_pack(ARRAY[
             ${cells}])
    FROM (SELECT
            ${lines}
          FROM generate_series(done, cardinality(b) - ${width}, ${width}) AS k OFFSET 0) AS b_lines,
         LATERAL (SELECT b1 IS NULL, unnest(a) AS x OFFSET 0) AS a_lines);
  done := cardinality(b) - (cardinality(b) - done) % ${width};
END IF;
