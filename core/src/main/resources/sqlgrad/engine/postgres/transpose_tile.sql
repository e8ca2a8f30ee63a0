IF cardinality(m) - done >= ${width} THEN
  tiles := tiles || ARRAY(
    SELECT ARRAY[
             ${cells}]::nn_vector
    FROM (SELECT
            ${lines}
          FROM generate_series(done, cardinality(m) - ${width}, ${width}) AS k OFFSET 0) AS lines,
         LATERAL (SELECT generate_series(1, cardinality(r1)) AS j OFFSET 0) AS places);
  done := cardinality(m) - (cardinality(m) - done) % ${width};
END IF;
