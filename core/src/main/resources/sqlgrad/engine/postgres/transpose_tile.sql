IF height - done >= ${width} THEN
  tiles := tiles || ARRAY(
    SELECT ARRAY[
             ${cells}]::nn_vector
    FROM (SELECT
            ${lines}
          FROM (SELECT t % groups * height + done + t / groups * ${width} AS k, generate_series(1, width, 32) AS c
                FROM (SELECT generate_series(0, (height - done) / ${width} * groups - 1) AS t) AS ts OFFSET 0) AS places
          OFFSET 0) AS strips,
         nn_selectors(r1) AS j);
  done := height - (height - done) % ${width};
END IF;
