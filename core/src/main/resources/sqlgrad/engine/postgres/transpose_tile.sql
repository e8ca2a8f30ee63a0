WHILE cardinality(m) - done >= ${width} LOOP
  so_far := ARRAY(
    SELECT CASE WHEN earlier IS NULL THEN tile ELSE nn_join(earlier, tile) END
    FROM (SELECT earlier, ARRAY[
            ${cells}]::nn_vector AS tile
          FROM (SELECT
                  ${lines}
                OFFSET 0) AS lines,
               LATERAL (SELECT generate_series(1, cardinality(r1)) AS j, unnest(so_far) AS earlier OFFSET 0) AS places
          OFFSET 0) AS tiles);
  done := done + ${width};
END LOOP;
