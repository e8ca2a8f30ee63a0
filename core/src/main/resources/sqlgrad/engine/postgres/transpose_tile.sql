IF height - done >= ${width} THEN
  tiles := tiles || ARRAY(
    SELECT ARRAY[
             ${cells}]::nn_vector
    FROM (SELECT
            ${lines}
          FROM (SELECT t % groups * height + done + t / groups * ${width} AS k
                FROM generate_series(0, (height - done) / ${width} * groups - 1) AS t OFFSET 0) AS places
          OFFSET 0) AS lines,
         LATERAL (SELECT generate_series(1, cardinality(r1)) AS j OFFSET 0) AS columns);
  done := height - (height - done) % ${width};
END IF;
